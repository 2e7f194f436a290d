#include "core/actions/definitions.h"
#include "core/actions/reference.h"
#include "core/actions/resulttable.h"
#include "core/database/servertable.h"
#include "core/table/reshape.h"

namespace casement::actions {
namespace {

Result<TablePtr> describe(const std::vector<EntryPtr>& entries, Progress& progress)
{
    ResultTable result({{"Name"},
                        {"Label"},
                        integerColumn("Rows"),
                        integerColumn("Columns"),
                        integerColumn("IndexedColumns"),
                        {"Encoding"},
                        {"CreateTimeFormatted"},
                        {"ModTimeFormatted"},
                        {"AccessTimeFormatted"},
                        {"JavaCharSet"},
                        integerColumn("CreateTime"),
                        integerColumn("ModTime"),
                        integerColumn("AccessTime"),
                        integerColumn("Global"),
                        integerColumn("Repeated"),
                        integerColumn("View"),
                        integerColumn("MultiPart"),
                        {"SourceName"},
                        {"SourceCaslib"},
                        integerColumn("Compressed"),
                        {"Creator"},
                        {"Modifier"},
                        {"SourceModTimeFormatted"},
                        integerColumn("SourceModTime")});
    const Value no = integerValue(0);
    const Value unknown;
    for (const EntryPtr& entry : entries) {
        const TableSource& source = entry->source;
        ARROW_ASSIGN_OR_RAISE(const int64_t rows,
                              entry->onServer ? entry->onServer->count(progress) : entry->table->rowCount());
        result.add({textValue(entry->name),
                    textValue(entry->label),
                    rows,
                    integerValue(entry->table->columnCount()),
                    no,
                    textValue("utf-8"),
                    formattedTime(entry->created),
                    formattedTime(entry->modified),
                    unknown,
                    textValue("UTF8"),
                    sasTime(entry->created),
                    sasTime(entry->modified),
                    unknown,
                    integerValue(entry->promoted),
                    no,
                    integerValue(entry->onServer != nullptr),
                    no,
                    textValue(source.paths.join(", ")),
                    textValue(source.caslib),
                    no,
                    unknown,
                    unknown,
                    formattedTime(source.modified),
                    sasTime(source.modified)});
    }
    ARROW_ASSIGN_OR_RAISE(const TablePtr table, result.finish());
    QStringList shown = table->columnNames();
    if (table->isAllMissing(table->indexOf("Label")))
        shown.removeOne("Label");
    return project(*table, shown);
}

Result<Outcome> run(const Call& call)
{
    const StatePtr state = call.catalog.state();
    ARROW_ASSIGN_OR_RAISE(const Caslib caslib, state->findCaslib(call.arguments.text("caslib")));
    std::vector<EntryPtr> entries = state->tablesIn(caslib.name);
    if (call.arguments.has("name")) {
        const Result<EntryPtr> entry = findTable(*state, call.arguments);
        if (!entry.ok() && !call.arguments.flag("quiet"))
            return entry.status();
        entries.assign(entry.ok() ? 1 : 0, entry.ValueOr(nullptr));
    }
    ARROW_ASSIGN_OR_RAISE(const TablePtr table, describe(entries, call.progress));
    return Outcome{table, entries.empty()
                              ? QStringList{phrase("No table was found in caslib %1.", caslib.name)}
                              : QStringList()};
}

} // namespace

ActionType tableInfo()
{
    return {"table.tableInfo",
            "Lists the tables of a caslib.",
            {Parameter::text("name", "Only this table.").alias("table"), caslibParameter(), quietParameter()},
            run};
}

} // namespace casement::actions
