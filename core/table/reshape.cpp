#include "core/table/reshape.h"

#include "core/base/parallel.h"
#include "core/table/arena.h"

namespace casement {

TablePtr project(const Table& table, std::span<const int> columns)
{
    std::vector<Column> kept;
    for (const int column : columns)
        kept.push_back(table.column(column));
    std::vector<BatchPtr> batches;
    for (const BatchPtr& whole : table.batches()) {
        auto batch = std::make_shared<Batch>(whole->rows);
        for (const int column : columns)
            batch->chunks.push_back(whole->chunks[column]);
        batches.push_back(std::move(batch));
    }
    return Table::make(std::move(kept), std::move(batches));
}

Result<TablePtr> project(const Table& table, const QStringList& names)
{
    ARROW_ASSIGN_OR_RAISE(const std::vector<int> columns, table.findColumns(names));
    return project(table, columns);
}

TablePtr beside(const Table& left, const Table& right)
{
    std::vector<Column> columns = left.columns();
    std::ranges::copy(right.columns(), std::back_inserter(columns));
    std::vector<BatchPtr> batches;
    for (size_t index = 0; index < left.batches().size(); ++index) {
        auto batch = std::make_shared<Batch>(*left.batches()[index]);
        std::ranges::copy(right.batches()[index]->chunks, std::back_inserter(batch->chunks));
        batches.push_back(std::move(batch));
    }
    return Table::make(std::move(columns), std::move(batches));
}

Result<TablePtr> editBatches(const Table& table, std::vector<Column> columns,
                             const std::function<Status(size_t, Batch&)>& edit, Progress& progress)
{
    std::vector<BatchPtr> batches = table.batches();
    PerThread<Arena> arenas;
    progress.restart(std::ssize(batches));
    ARROW_RETURN_NOT_OK(parallelFor(batches.size(), [&](size_t index) -> Status {
        ARROW_RETURN_NOT_OK(progress.step());
        const auto batch = std::make_shared<Batch>(*batches[index]);
        batches[index] = batch;
        ARROW_RETURN_NOT_OK(edit(index, *batch));
        return arenas.own().adoptNew(batch->chunks);
    }));
    return Table::make(std::move(columns), std::move(batches));
}

size_t longestText(const Table& table, int column)
{
    size_t longest = 0;
    for (const BatchPtr& batch : table.batches()) {
        const TextCells cells(*batch->chunks[column]);
        for (int64_t row = 0; row < batch->rows; ++row)
            longest = std::max(longest, cells[row].size());
    }
    return longest;
}

bool widensExactly(const Table& table, int column, ColumnType wider)
{
    if (table.column(column).type != ColumnType::Int64 || wider != ColumnType::Double)
        return true;
    return std::ranges::all_of(table.batches(), [&](const BatchPtr& batch) {
        bool exact = true;
        forEachValue<int64_t>(*batch->chunks[column],
                              [&](int64_t, int64_t value) { exact &= fitsDouble(value); });
        return exact;
    });
}

} // namespace casement
