#include "core/query/view.h"

#include "core/base/parallel.h"
#include "core/table/reshape.h"

#include <ranges>

namespace casement {
namespace {

TablePtr sliceOf(const Table& table, int64_t first, int64_t count)
{
    std::vector<BatchPtr> batches;
    for (int64_t row = first; row < first + count; row += batches.back()->rows) {
        const Table::Place place = table.locate(row);
        const auto batch = std::make_shared<Batch>(*table.batches()[place.batch]);
        const int64_t rows = std::min(batch->rows - place.row, first + count - row);
        if (std::exchange(batch->rows, rows) != rows) {
            for (Chunk& chunk : batch->chunks)
                chunk = chunk->Slice(place.row, rows);
        }
        batches.push_back(batch);
    }
    return Table::make(table.columns(), std::move(batches));
}

} // namespace

Pick View::pick(int64_t row) const
{
    if (!m_picks.empty())
        return m_picks[m_first + row];
    const Table::Place place = m_table->locate(m_first + row);
    return {static_cast<uint32_t>(place.batch), static_cast<uint32_t>(place.row)};
}

int64_t View::sourceRow(int64_t row) const
{
    const Pick place = pick(row);
    return m_table->firstRowOf(place.source) + place.row;
}

int64_t View::rowOf(int64_t sourceRow) const
{
    if (m_picks.empty())
        return sourceRow >= m_first && sourceRow < m_first + m_rowCount ? sourceRow - m_first : -1;
    const Table::Place place = m_table->locate(sourceRow);
    const std::span<const Pick> picks = m_picks.subspan(m_first, m_rowCount);
    const auto found = std::ranges::find_if(
        picks, [&](Pick each) { return each.source == place.batch && std::cmp_equal(each.row, place.row); });
    return found == picks.end() ? -1 : found - picks.begin();
}

int64_t View::rowsBefore(int64_t sourceRow) const
{
    const auto rows = std::views::iota(int64_t{0}, m_rowCount);
    return std::ranges::partition_point(rows, [&](int64_t row) { return this->sourceRow(row) < sourceRow; }) -
           rows.begin();
}

Value View::value(int64_t row, int column) const
{
    const Pick place = pick(row);
    return valueAt(*m_table->batches()[place.source]->chunks[column], m_table->column(column).type,
                   place.row);
}

View View::slice(int64_t first, int64_t count) const
{
    View part = *this;
    first = std::min(first, m_rowCount);
    part.m_first += first;
    part.m_rowCount = std::clamp<int64_t>(count, 0, m_rowCount - first);
    return part;
}

View View::over(TablePtr table) const
{
    View same = *this;
    same.m_table = std::move(table);
    return same;
}

View View::select(std::span<const int> columns) const
{
    return over(project(*m_table, columns));
}

Result<TablePtr> View::toTable(std::span<const int> columns, Progress& progress) const
{
    const View chosen = select(columns);
    if (m_picks.empty())
        return chosen.toTable(progress);
    return RowGatherer(*chosen.m_table)
        .takeAll(m_picks.subspan(m_first, m_rowCount), progress, handyBatchRows(*m_table));
}

Result<TablePtr> View::toTable(Progress& progress) const
{
    if (m_picks.empty())
        return isWhole() ? m_table : sliceOf(*m_table, m_first, m_rowCount);
    return RowGatherer(*m_table).takeAll(m_picks.subspan(m_first, m_rowCount), progress,
                                         handyBatchRows(*m_table));
}

} // namespace casement
