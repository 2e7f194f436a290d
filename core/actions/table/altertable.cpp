#include "core/actions/changetable.h"
#include "core/actions/definitions.h"
#include "core/actions/reference.h"
#include "core/base/names.h"
#include "core/import/options.h"
#include "core/table/format.h"
#include "core/table/reshape.h"
#include "core/table/retype.h"

namespace casement::actions {
namespace {

Result<TablePtr> retyped(const TablePtr& table, int index, const Arguments& change, Progress& progress)
{
    QVariantMap notation = change.values();
    notation.removeIf([](const auto& item) { return item.key() != "locale" && item.key() != "dateOrder"; });
    ARROW_ASSIGN_OR_RAISE(const ImportOptions options, ImportOptions::from(notation));
    return retype(table, index, {typeNamed(change.text("newType")), options.decimalMark, options.dateOrder},
                  progress);
}

/// All changes name columns by their old names, so two columns can swap theirs.
Result<TablePtr> alterColumns(TablePtr table, const Arguments& arguments, Progress& progress)
{
    const std::vector<Arguments> changes = arguments.groupList("columns");
    ARROW_ASSIGN_OR_RAISE(const std::vector<int> indexes, table->findColumns(namesOf(arguments, "columns")));
    for (size_t at = 0; at < changes.size(); ++at) {
        if (changes[at].has("newType")) {
            ARROW_ASSIGN_OR_RAISE(table, retyped(table, indexes[at], changes[at], progress));
        }
    }
    std::vector<Column> columns = table->columns();
    std::vector<bool> dropped(columns.size());
    for (size_t at = 0; at < changes.size(); ++at) {
        Column& column = columns[indexes[at]];
        ARROW_RETURN_NOT_OK(checkFormat(changes[at].text("format"), column));
        for (const auto& [name, field] :
             {std::pair{"rename", &column.name}, {"label", &column.label}, {"format", &column.format}}) {
            if (changes[at].has(name))
                *field = changes[at].text(name);
        }
        dropped[indexes[at]] = changes[at].flag("drop");
    }
    QSet<QString> names;
    std::vector<int> kept;
    for (int index = 0; index < std::ssize(columns); ++index) {
        const QString& name = columns[index].name;
        if (dropped[index])
            continue;
        if (name.trimmed().isEmpty())
            return refuse("A column needs a name.");
        if (names.contains(nameKey(name)))
            return refuse("Two columns would be named %1.", excerpt(name));
        names.insert(nameKey(name));
        kept.push_back(index);
    }
    return project(Table(std::move(columns), table->batches()), kept);
}

Result<TablePtr> arrangeColumns(const Table& table, const Arguments& arguments)
{
    ARROW_ASSIGN_OR_RAISE(const std::vector<int> drop, table.findColumns(arguments.textList("drop")));
    ARROW_ASSIGN_OR_RAISE(const std::vector<int> keep, table.findColumns(arguments.textList("keep")));
    ARROW_ASSIGN_OR_RAISE(std::vector<int> order, table.findColumns(arguments.textList("columnOrder")));
    const auto setOf = [](const std::vector<int>& columns) {
        return QSet<int>(columns.begin(), columns.end());
    };
    const QSet<int> ordered = setOf(order);
    for (int index = 0; index < table.columnCount(); ++index) {
        if (!ordered.contains(index))
            order.push_back(index);
    }
    std::erase_if(order, [dropped = setOf(drop), kept = setOf(keep)](int index) {
        return dropped.contains(index) || (!kept.isEmpty() && !kept.contains(index));
    });
    if (order.empty())
        return refuse("A table needs at least one column.");
    return project(table, order);
}

Result<Outcome> run(const Call& call)
{
    const Arguments& arguments = call.arguments;
    const QString description = phrase("Change %1", arguments.text("name"));
    return changeTable(call, description, [&](const CatalogState& state, QStringList&) -> Result<TableEntry> {
        ARROW_ASSIGN_OR_RAISE(const EntryPtr old, findTable(state, arguments));
        TableEntry entry = *old;
        if (arguments.has("rename"))
            entry.name = arguments.text("rename");
        if (arguments.has("label"))
            entry.label = arguments.text("label");
        ARROW_ASSIGN_OR_RAISE(entry.table, alterColumns(entry.table, arguments, call.progress));
        ARROW_ASSIGN_OR_RAISE(entry.table, arrangeColumns(*entry.table, arguments));
        return entry;
    });
}

} // namespace

ActionType alterTable()
{
    using P = Parameter;
    static const Parameters column{
        P::text("name", "The column.").needed(),
        P::text("rename", "Its new name."),
        P::text("label", "Its label."),
        P::text("format", "Its display format."),
        P::choice("newType", "Its type. Refused if a value would be lost.", typeNames()),
        *findParameter(ImportOptions::parameters(), "locale"),
        *findParameter(ImportOptions::parameters(), "dateOrder"),
        P::flag("drop", "Remove it.")};
    return {"table.alterTable",
            "Renames a table, and changes, drops and reorders its columns.",
            {P::text("name", "The table.").alias("table").needed(), caslibParameter(),
             P::text("rename", "Its new name."), P::text("label", "Its description."),
             P::groupList("columns", "Changes to columns. They come before the three below.", column),
             P::textList("drop", "Columns to remove."), P::textList("keep", "The only columns to keep."),
             P::textList("columnOrder", "The columns to put first, in order.")},
            run};
}

} // namespace casement::actions
