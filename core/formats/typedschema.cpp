#include "core/formats/typedschema.h"

#include "core/base/names.h"
#include "core/expr/bounds.h"
#include "core/expr/compose.h"
#include "core/formats/arrow/metadata.h"
#include "core/import/origin.h"
#include "core/table/format.h"
#include "core/table/reshape.h"
#include "core/table/retype.h"
#include "core/table/stack.h"

#include <arrow/type.h>

namespace casement {

QStringList TypedSchema::addFile(const std::vector<Column>& columns)
{
    // Writers give this type to a column with no values.
    static const QByteArray noType = packType(arrow::null());
    QStringList notes;
    std::vector<Column> all = m_union->columns();
    bool sharesAny = all.empty();
    for (const Column& column : columns) {
        const int index = m_union->indexOf(column.name);
        if (index < 0) {
            all.push_back(column);
            continue;
        }
        sharesAny = true;
        Column& known = all[index];
        if (known.originalType == noType)
            known = column;
        if (column.originalType == noType)
            continue;
        if (known.valueLabels != column.valueLabels && !known.valueLabels.isEmpty() &&
            !column.valueLabels.isEmpty())
            notes.append(
                phrase("Column %1 has other value labels than in an earlier file, whose labels are kept.",
                       column.name));
        if (const QString signs = clashingCurrencies(known, column); !signs.isEmpty()) {
            notes.append(phrase("Column %1 mixes amounts in %2, so it shows no sign.", column.name, signs));
            known.format.clear();
        }
        if (known.originalType != column.originalType)
            known.originalType.clear();
        const std::optional<ColumnType> wider = widerType(known.type, column.type);
        if (!wider) {
            notes.append(phrase("Column %1 is %2 here and %3 in an earlier file, so it became text.",
                                column.name, typeName(column.type), typeName(known.type)));
            known.format.clear();
        }
        known.type = wider.value_or(ColumnType::Varchar);
    }
    if (!sharesAny)
        notes.append(phrase("It shares no column with the files before it. It may be another table."));
    m_union = Table::make(std::move(all), {});
    return notes;
}

Status TypedSchema::settle()
{
    ARROW_ASSIGN_OR_RAISE(const TablePtr chosen, applyVars(m_union));
    ARROW_ASSIGN_OR_RAISE(const std::vector<Column> columns,
                          OriginColumns(m_options).columnsBefore(chosen->columns()));
    m_result = Table::make(columns, {});

    for (const auto& [column, condition] : expr::boundTests(m_options.where))
        m_boundTests.insert(nameKey(column), condition);
    return Status::OK();
}

const ColumnChoice* TypedSchema::choiceFor(const QString& name) const
{
    const auto found = std::ranges::find_if(
        m_options.vars, [&](const ColumnChoice& choice) { return sameName(choice.name, name); });
    return found == m_options.vars.end() ? nullptr : &*found;
}

bool TypedSchema::isWanted(const QString& name) const
{
    const ColumnChoice* choice = choiceFor(name);
    return !(choice && choice->drop) &&
           (m_needed.isEmpty() || m_needed.contains(nameKey(choice ? choice->nameInTable() : name)));
}

std::vector<expr::Filter> TypedSchema::boundTestsFor(const Column& column) const
{
    std::vector<expr::Filter> tests;
    const int index = m_result->indexOf(column.name);
    if (choiceFor(column.name) || index < 0 || m_result->column(index).type != column.type)
        return tests;
    const Table alone({column}, {});
    for (const QString& condition : m_boundTests.values(nameKey(column.name))) {
        if (const Result<expr::Filter> test = expr::Filter::compile(condition, expr::Scope::of(alone));
            test.ok())
            tests.push_back(*test);
    }
    return tests;
}

Result<TablePtr> TypedSchema::conform(const TablePtr& part) const
{
    if (part->columns() == m_union->columns())
        return applyVars(part);
    Progress unwatched;
    TablePtr fitted = part;
    for (int index = 0; index < part->columnCount(); ++index) {
        const ColumnType wanted = m_union->column(m_union->indexOf(part->column(index).name)).type;
        if (wanted == ColumnType::Varchar) {
            ARROW_ASSIGN_OR_RAISE(fitted, retype(fitted, index, {wanted}, unwatched));
        }
    }
    ARROW_ASSIGN_OR_RAISE(fitted, stack(*m_union, *fitted, matchColumns(*m_union, *fitted), unwatched));
    return applyVars(fitted);
}

Result<TablePtr> TypedSchema::applyVars(TablePtr table) const
{
    if (m_options.vars.empty() && !m_options.allText)
        return table;
    for (const ColumnChoice& choice : m_options.vars)
        ARROW_RETURN_NOT_OK(table->findColumn(choice.name));
    Progress unwatched;
    std::vector<Column> columns = table->columns();
    std::vector<int> kept;
    for (int index = 0; index < std::ssize(columns); ++index) {
        Column& column = columns[index];
        const ColumnChoice* chosen = choiceFor(column.name);
        const ColumnChoice choice = chosen ? *chosen : ColumnChoice();
        if (choice.drop)
            continue;
        if (choice.type || (m_options.allText && column.type != ColumnType::Varbinary)) {
            ARROW_ASSIGN_OR_RAISE(table, retype(table, index,
                                                {choice.type.value_or(ColumnType::Varchar),
                                                 m_options.decimalMark, m_options.dateOrder},
                                                unwatched));
            column = table->column(index);
        }
        for (const auto& [field, given] : {std::pair{&column.name, choice.rename},
                                           {&column.label, choice.label},
                                           {&column.format, choice.format}}) {
            if (!given.isEmpty())
                *field = given;
        }
        kept.push_back(index);
    }
    if (kept.empty())
        return refuse("It has no columns to load.");
    return project(Table(columns, table->batches()), kept);
}

} // namespace casement
