#include "core/actions/reference.h"

#include "core/database/serverrows.h"
#include "core/table/format.h"

namespace casement::actions {
namespace {

Query queryOf(const Arguments& reference)
{
    Query query{reference.text("computedVarsProgram"), columnsOf(reference, "computedVars"),
                reference.text("where"), sortKeysOf(reference, "orderBy"), namesOf(reference, "vars")};
    // As in CAS, these columns come along.
    for (const QString& name : namesOf(reference, "groupBy") + namesOf(reference, "computedVars")) {
        if (!query.vars.isEmpty() && !query.vars.contains(name, Qt::CaseInsensitive))
            query.vars.append(name);
    }
    return query;
}

} // namespace

Result<TablePtr> withLooks(const TablePtr& table, const std::vector<Column>& vars)
{
    std::vector<Column> columns = table->columns();
    for (const Column& var : vars) {
        Column& column = columns[table->indexOf(var.name)];
        ARROW_RETURN_NOT_OK(checkFormat(var.format, column));
        column.label = var.label.isEmpty() ? column.label : var.label;
        column.format = var.format.isEmpty() ? column.format : var.format;
    }
    return vars.empty() ? table : Table::make(std::move(columns), table->batches());
}

Status addLooks(db::ServerTable& table, std::vector<Column> vars)
{
    const TablePtr shape = table.shape();
    std::erase_if(vars, [&](const Column& var) { return shape->indexOf(var.name) < 0; });
    ARROW_ASSIGN_OR_RAISE(const TablePtr dressed, withLooks(shape, vars));
    for (int index = 0; index < dressed->columnCount(); ++index)
        table.columns[index].column = dressed->column(index);
    return Status::OK();
}

Result<EntryPtr> findTable(const CatalogState& state, const Arguments& reference)
{
    if (!reference.has("name"))
        return refuse("The table's name is required.");
    return state.findTable(reference.text("caslib"), reference.text("name"));
}

Result<Referenced> openTable(const CatalogState& state, const Arguments& reference, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const EntryPtr entry, findTable(state, reference));
    const Query query = queryOf(reference);
    ARROW_ASSIGN_OR_RAISE(const Filtered rows,
                          entry->onServer ? db::fetchQuery(*entry->onServer, query, std::nullopt, progress)
                                          : runQuery(entry->table, query, progress));
    ARROW_ASSIGN_OR_RAISE(const TablePtr table, withLooks(rows.view.table(), columnsOf(reference, "vars")));
    return Referenced{entry, rows.view.over(table), namesOf(reference, "groupBy"), rows.notes};
}

Result<Referenced> openTable(const Call& call, const QString& parameter)
{
    return openTable(*call.catalog.state(), call.arguments.group(parameter), call.progress);
}

Result<TablePtr> openColumns(const Call& call)
{
    const Arguments reference = call.arguments.group("table");
    ARROW_ASSIGN_OR_RAISE(const EntryPtr entry, findTable(*call.catalog.state(), reference));
    ARROW_ASSIGN_OR_RAISE(const Filtered rows, runQuery(entry->table, queryOf(reference), call.progress));
    return withLooks(rows.view.table(), columnsOf(reference, "vars"));
}

Result<ReferencedRows> openRows(const Call& call, std::optional<QStringList> needed)
{
    const Arguments reference = call.arguments.group("table");
    const QStringList groupBy = namesOf(reference, "groupBy");
    ARROW_ASSIGN_OR_RAISE(const EntryPtr entry, findTable(*call.catalog.state(), reference));
    if (!entry->onServer) {
        ARROW_ASSIGN_OR_RAISE(const Referenced table, openTable(call));
        return ReferencedRows{rowsIn(table.view), groupBy, table.notes};
    }
    db::ServerTable table = *entry->onServer;
    ARROW_RETURN_NOT_OK(addLooks(table, columnsOf(reference, "vars")));
    if (needed)
        *needed += groupBy;
    ARROW_ASSIGN_OR_RAISE(const db::QueriedRows queried,
                          db::openQuery(table, queryOf(reference), needed, call.progress));
    return ReferencedRows{queried.rows, groupBy, queried.notes};
}

Result<std::vector<int>> inputColumns(const Call& call, const Table& table, const QStringList& groupBy,
                                      bool (*suits)(ColumnType))
{
    QStringList names = namesOf(call.arguments, "inputs");
    if (names.isEmpty()) {
        for (const Column& column : table.columns()) {
            if (!groupBy.contains(column.name, Qt::CaseInsensitive) && (!suits || suits(column.type)))
                names.append(column.name);
        }
    }
    return table.findColumns(names);
}

} // namespace casement::actions
