#include "core/query/rows.h"

namespace casement {
namespace {

std::vector<Moments> presentCounts(const Table& cells, const Groups& groups)
{
    std::vector<Moments> counts(groups.count());
    for (size_t batch = 0; batch < cells.batches().size(); ++batch) {
        const Presence present(*cells.batches()[batch]->chunks.front());
        groups.numbers.forEachStretch(batch, [&](int64_t row, std::span<const uint64_t> numbers) {
            for (const uint64_t group : numbers)
                counts[group].count += present[row++] ? 1 : 0;
        });
    }
    return counts;
}

class ViewRows : public Rows {
public:
    explicit ViewRows(View view) : m_view(std::move(view)) {}

    const TablePtr& shape() const override { return m_view.table(); }
    const View* inMemory() const override { return &m_view; }
    Result<int64_t> count(Progress&) const override { return m_view.rowCount(); }

    Result<View> page(const std::vector<SortKey>& keys, int64_t first, int64_t count,
                      Progress& progress) const override
    {
        ARROW_ASSIGN_OR_RAISE(const View sorted, sortRows(m_view, keys, progress));
        return sorted.slice(first, count);
    }

    Result<Tally> tally(std::span<const int> keys, std::span<const int> measured, Deviations deviations,
                        Progress& progress) const override
    {
        Tally tally;
        ARROW_ASSIGN_OR_RAISE(tally.groups, Groups::of(m_view, keys, progress));
        for (const int column : measured) {
            ARROW_ASSIGN_OR_RAISE(tally.moments.emplace_back(),
                                  measure(m_view, tally.groups, column, deviations, progress));
        }
        return tally;
    }

    Result<Census> census(int column, Progress& progress) const override
    {
        ARROW_ASSIGN_OR_RAISE(const TablePtr values, m_view.toTable({&column, 1}, progress));
        return censusOf(values, 0, progress);
    }

    Result<Profile> profile(int column, const ProfileDetail& detail, Progress& progress) const override
    {
        return profileColumn(m_view, column, detail, progress);
    }

private:
    View m_view;
};

} // namespace

RowsPtr rowsIn(View view)
{
    return std::make_shared<ViewRows>(std::move(view));
}

Result<std::vector<Moments>> measure(const View& view, const Groups& groups, int column,
                                     Deviations deviations, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const TablePtr cells, view.toTable({&column, 1}, progress));
    if (holdsBytes(cells->column(0).type))
        return presentCounts(*cells, groups);
    return momentsOf(*cells, 0, groups.table->columnCount() == 0 ? nullptr : &groups, deviations, progress);
}

} // namespace casement
