#include "core/actions/definitions.h"
#include "core/actions/reference.h"
#include "core/table/chunkbuilder.h"
#include "core/table/reshape.h"
#include "core/table/retype.h"

namespace casement::actions {
namespace {

Result<TablePtr> withIndex(const Table& table, int64_t first, Progress& progress)
{
    std::vector<Column> columns = table.columns();
    columns.push_back({"_Index_", ColumnType::Int64});
    columns = withUniqueNames(columns);
    std::ranges::rotate(columns, columns.end() - 1);
    const auto addNumbers = [&](size_t index, Batch& batch) {
        ChunkBuilder numbers(ColumnType::Int64);
        for (int64_t row = 0; row < batch.rows; ++row)
            numbers.add(first + table.firstRowOf(index) + row);
        return numbers.finish().Value(&*batch.chunks.emplace(batch.chunks.begin()));
    };
    return editBatches(table, columns, addNumbers, progress);
}

Result<Outcome> run(const Call& call)
{
    constexpr int64_t usualRows = 20;
    const Arguments& arguments = call.arguments;
    const int64_t from = std::max<int64_t>(1, arguments.count("from"));
    const int64_t asked =
        arguments.has("to") ? std::max<int64_t>(0, arguments.count("to") - from + 1) : usualRows;

    const int64_t most = arguments.count("maxRows");
    ARROW_ASSIGN_OR_RAISE(ReferencedRows table, openRows(call));
    ARROW_ASSIGN_OR_RAISE(View view, table.rows->page(sortKeysOf(arguments, "sortBy"), from - 1,
                                                      std::min(asked, most), call.progress));
    if (arguments.has("fetchVars")) {
        ARROW_ASSIGN_OR_RAISE(const std::vector<int> columns,
                              view.table()->findColumns(namesOf(arguments, "fetchVars")));
        view = view.select(columns);
    }
    if (asked > most && view.rowCount() == most) {
        ARROW_ASSIGN_OR_RAISE(const int64_t total, table.rows->count(call.progress));
        if (const int64_t there = std::min(asked, total - from + 1); there > most)
            table.notes.append(phrase("Only %1 of %2 rows are shown. Raise maxRows for more.", grouped(most),
                                      grouped(there)));
    }
    ARROW_ASSIGN_OR_RAISE(TablePtr rows, view.toTable(call.progress));
    if (arguments.has("fetchVars")) {
        ARROW_ASSIGN_OR_RAISE(rows, withLooks(rows, columnsOf(arguments, "fetchVars")));
    }
    if (arguments.flag("index")) {
        ARROW_ASSIGN_OR_RAISE(rows, withIndex(*rows, from, call.progress));
    }
    return Outcome{rows, table.notes};
}

} // namespace

ActionType fetch()
{
    using P = Parameter;
    return {
        "table.fetch",
        "Gives rows of a table.",
        {tableParameter(), columnsParameter("fetchVars", "The columns wanted, in order."),
         sortParameter("sortBy"), P::count("from", "The first row, counted after filtering and sorting.", 1),
         P::count("to", "The last. 20 rows if not given."),
         P::count("maxRows", "The most rows to give.", 1000),
         P::flag("index", "Number the rows in the column _Index_.", true),
         P::flag("format", "Accepted from CAS scripts."), P::flag("sasTypes", "Accepted from CAS scripts.")},
        run};
}

} // namespace casement::actions
