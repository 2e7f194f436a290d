#include "core/actions/reference.h"

#include "core/base/names.h"
#include "core/database/serverrows.h"
#include "core/table/format.h"

namespace casement::actions {
namespace {

using P = Parameter;

Query queryOf(const Arguments& reference)
{
    Query query{reference.text("computedVarsProgram"), columnsOf(reference, "computedVars"),
                reference.text("where"), sortKeysOf(reference, "orderBy"), namesOf(reference, "vars")};
    for (const QString& name : namesOf(reference, "groupBy") + namesOf(reference, "computedVars")) {
        if (!query.vars.isEmpty() && !query.vars.contains(name, Qt::CaseInsensitive))
            query.vars.append(name);
    }
    return query;
}

} // namespace

Parameter caslibParameter()
{
    return P::text("caslib", "The caslib. The active one if not given.");
}

Parameter quietParameter()
{
    return P::flag("quiet", "Do nothing, rather than fail, if there is none.");
}

Parameter columnsParameter(const QString& name, const char* help)
{
    static const Parameters fields{P::text("name", "The column.").needed(), P::text("label", "Its label."),
                                   P::text("format", "Its display format.")};
    return P::groupList(name, help, fields);
}

Parameter sortParameter(const QString& name)
{
    static const Parameters fields{P::text("name", "The column.").needed(),
                                   P::choice("order", "Ascending if not given.", {"ascending", "descending"}),
                                   P::choice("formatted", "Values are sorted, not their formats.", {"raw"})};
    return P::groupList(name, "The columns to sort by.", fields);
}

const Parameters& referenceFields()
{
    static const Parameters fields{
        P::text("name", "The table's name."),
        caslibParameter(),
        P::text("where", "The condition that rows must meet."),
        columnsParameter("vars", "The columns wanted, in order."),
        P::text("computedVarsProgram", "Assignments and IF/THEN/ELSE that give more columns."),
        columnsParameter("computedVars", "Which of those to keep. All if not given."),
        sortParameter("orderBy"),
        columnsParameter("groupBy", "For statistics, the columns whose values form groups.")};
    return fields;
}

Parameter tableParameter(const QString& name, const char* help)
{
    return P::group(name, help, referenceFields()).needed();
}

std::vector<Column> columnsOf(const Arguments& arguments, const QString& list)
{
    std::vector<Column> columns;
    for (const Arguments& item : arguments.groupList(list))
        columns.push_back(
            {.name = item.text("name"), .label = item.text("label"), .format = item.text("format")});
    return columns;
}

QStringList namesOf(const Arguments& arguments, const QString& list)
{
    QStringList names;
    for (const Arguments& item : arguments.groupList(list))
        names.append(item.text("name"));
    return names;
}

std::vector<SortKey> sortKeysOf(const Arguments& arguments, const QString& list)
{
    std::vector<SortKey> keys;
    for (const Arguments& item : arguments.groupList(list))
        keys.push_back({item.text("name"), item.text("order") == "descending"});
    return keys;
}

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

Parameter rowParameter()
{
    return P::count("row", "Only this row of the table, from 1.");
}

Result<Referenced> rowsToChange(const CatalogState& state, const Call& call)
{
    const Arguments reference = call.arguments.group("table");
    if (reference.has("vars") || reference.has("orderBy") || reference.has("groupBy"))
        return refuse("Rows are changed in place, so vars, orderBy and groupBy do not apply.");
    ARROW_ASSIGN_OR_RAISE(const EntryPtr entry, findTable(state, reference));
    ARROW_RETURN_NOT_OK(entry->checkInMemory());
    ARROW_ASSIGN_OR_RAISE(Referenced rows, openTable(state, reference, call.progress));
    rows.view = rows.view.over(rows.entry->table);
    if (!call.arguments.has("row"))
        return rows;
    const int64_t row = call.arguments.count("row");
    if (row < 1 || row > rows.entry->table->rowCount())
        return refuse("There is no row %1.", row);
    const int64_t place = rows.view.rowOf(row - 1);
    rows.view = place < 0 ? rows.view.slice(0, 0) : rows.view.slice(place, 1);
    return rows;
}

} // namespace casement::actions
