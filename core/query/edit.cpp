#include "core/query/edit.h"

#include "core/expr/program.h"
#include "core/table/reshape.h"

#include <ranges>

namespace casement {
namespace {

std::vector<std::vector<uint32_t>> rowsByBatch(const View& view)
{
    std::vector<std::vector<uint32_t>> rows(view.table()->batches().size());
    for (int64_t row = 0; row < view.rowCount(); ++row) {
        const Pick pick = view.pick(row);
        rows[pick.source].push_back(pick.row);
    }
    return rows;
}

Result<Chunk> overwrite(const Chunk& old, const Chunk& fresh, ColumnType type, std::span<const uint32_t> rows)
{
    std::vector<Pick> picks(old->length);
    for (uint32_t row = 0; row < picks.size(); ++row)
        picks[row] = {0, row};
    for (uint32_t index = 0; index < rows.size(); ++index)
        picks[rows[index]] = {1, index};
    return Gatherer({old, fresh}, type).take(picks);
}

struct Change {
    int column;
    expr::Program program;
};

} // namespace

Result<TablePtr> updateRows(const View& view, const std::vector<Assignment>& assignments, Progress& progress)
{
    const Table& table = *view.table();
    std::vector<Column> columns = table.columns();
    std::vector<Change> changes;
    for (const Assignment& assignment : assignments) {
        ARROW_ASSIGN_OR_RAISE(const int column, table.findColumn(assignment.column));
        if (std::ranges::find(changes, column, &Change::column) != changes.end())
            return refuse("The column %1 is listed twice.", assignment.column);
        Change& change = changes.emplace_back(column);
        ARROW_RETURN_NOT_OK(
            within(phrase("The value for %1", assignment.column),
                   expr::Program::compileValue(assignment.value, column, expr::Scope::of(table))
                       .Value(&change.program)));
        columns[column] = change.program.columns().front();
        if (!widensExactly(table, column, columns[column].type))
            return refuse(
                "The value for %1 is a double, and the column holds integers that a double would round.",
                assignment.column);
    }

    const auto rows = rowsByBatch(view);
    const auto edit = [&](size_t index, Batch& batch) -> Status {
        Batch chosen = batch;
        if (!rows[index].empty())
            ARROW_RETURN_NOT_OK(keepRows(chosen, table.columns(), rows[index]));
        for (const auto& [column, program] : changes) {
            const ColumnType from = table.column(column).type;
            const ColumnType to = columns[column].type;
            Chunk& chunk = batch.chunks[column];
            ARROW_ASSIGN_OR_RAISE(chunk, widenChunk(chunk, from, to));
            if (rows[index].empty())
                continue;
            ARROW_ASSIGN_OR_RAISE(const std::vector<Chunk> fresh, program.run(chosen));
            ARROW_ASSIGN_OR_RAISE(chunk, overwrite(chunk, fresh.front(), to, rows[index]));
        }
        return Status::OK();
    };
    return editBatches(table, columns, edit, progress);
}

Result<TablePtr> deleteRows(const View& view, Progress& progress)
{
    const Table& table = *view.table();
    const auto doomed = rowsByBatch(view);
    const auto edit = [&](size_t index, Batch& batch) {
        if (doomed[index].empty())
            return Status::OK();
        std::vector<uint32_t> kept;
        std::ranges::set_difference(std::views::iota(uint32_t{0}, static_cast<uint32_t>(batch.rows)),
                                    doomed[index], std::back_inserter(kept));
        return keepRows(batch, table.columns(), kept);
    };
    return editBatches(table, table.columns(), edit, progress);
}

} // namespace casement
