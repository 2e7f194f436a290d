#include "core/expr/filter.h"

#include "core/expr/binder.h"
#include "core/expr/parser.h"

#include <QtEndian>

namespace casement::expr {
namespace {

void addOnce(std::vector<int>& columns, int column)
{
    if (std::ranges::find(columns, column) == columns.end())
        columns.push_back(column);
}

/// Calls `visit` for each comparison of a column with something, as if the column stood on the left.
void forEachComparison(const Syntax& syntax,
                       const std::function<void(const Syntax& name, bool less, const Syntax& other)>& visit)
{
    for (const Syntax& operand : syntax.operands)
        forEachComparison(operand, visit);
    for (size_t link = 0; syntax.kind == Syntax::Kind::Compare && link < syntax.relations.size(); ++link) {
        const Relation& relation = syntax.relations[link];
        if (syntax.operands[link].kind == Syntax::Kind::Name)
            visit(syntax.operands[link], relation.less && !relation.greater, syntax.operands[link + 1]);
        if (syntax.operands[link + 1].kind == Syntax::Kind::Name)
            visit(syntax.operands[link + 1], relation.greater && !relation.less, syntax.operands[link]);
    }
}

} // namespace

Result<Filter> Filter::compile(const QString& where, const Scope& scope)
{
    Filter filter;
    const auto resolve = [&](const QString& name) -> Result<NodePtr> {
        ARROW_ASSIGN_OR_RAISE(const int column, scope.table.findColumn(name));
        addOnce(filter.m_readColumns, column);
        const ColumnType type = scope.table.column(column).type;
        return scope.isUntyped(column) ? untypedNode(true)
                                       : columnNode(column, holdsBytes(type) ? ColumnType::Varchar : type);
    };
    ARROW_ASSIGN_OR_RAISE(const Syntax syntax, parseExpression(where, Dialect::Where));
    ARROW_ASSIGN_OR_RAISE(filter.m_root, bindSyntax(syntax, Dialect::Where, resolve));
    forEachComparison(syntax, [&](const Syntax& name, bool less, const Syntax& other) {
        const int column = scope.table.indexOf(name.name);
        if (less)
            addOnce(filter.m_boundedColumns, column);
        if (isTimestamp(scope.table.column(column).type) && other.constant.type == ColumnType::Date)
            filter.m_dateMismatch = column;
    });
    return filter;
}

Result<std::vector<uint32_t>> Filter::matchingRows(const Batch& batch) const
{
    std::vector<uint32_t> rows;
    if (batch.rows == 0)
        return rows;
    Frame frame{batch};
    ARROW_ASSIGN_OR_RAISE(const Vector truths, m_root->evaluate(frame).Map(asTruths));
    const auto* const passes = truths.as<uint8_t>();
    const size_t count =
        truths.size == 1 ? *passes * batch.rows : std::count(passes, passes + truths.size, 1);
    // Every row is written and only a passing one kept, which spares a branch that no processor predicts.
    rows.resize(count + 1);
    for (uint32_t row = 0, kept = 0, step = truths.size == 1 ? 0 : 1; kept < count; ++row) {
        rows[kept] = row;
        kept += passes[row * step];
    }
    rows.pop_back();
    return rows;
}

QStringList Filter::notes(const Table& table, const std::function<int64_t(int column)>& countMissing) const
{
    QStringList notes;
    for (const int column : m_boundedColumns) {
        if (const int64_t rows = countMissing(column); rows > 0)
            notes.append(phrase("The WHERE matches %1 where %2 is missing, which is less than any value.",
                                counted(rows, "%1 row", "%1 rows"), table.column(column).name));
    }
    if (m_dateMismatch >= 0)
        notes.append(
            phrase("%1 counts seconds, and a date counts days. Compare datepart(%1), or write '2024-01-31'.",
                   table.column(m_dateMismatch).name));
    return notes;
}

} // namespace casement::expr
