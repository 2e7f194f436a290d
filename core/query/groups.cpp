#include "core/query/groups.h"

#include "core/query/keysort.h"
#include "core/query/stripes.h"
#include "core/table/textorder.h"

#include <numeric>

namespace casement {
namespace {

Result<Groups> groupsWithRoomFor(const RowKeys& keys, size_t count)
{
    ARROW_ASSIGN_OR_RAISE(const auto sizes, BulkArray<int64_t>::make(count));
    ARROW_ASSIGN_OR_RAISE(const auto firstRows, BulkArray<int64_t>::make(count));
    return Groups{keys.table, keys, sizes, firstRows};
}

Result<Groups> groupByCounting(const RowKeys& keys, Progress& progress)
{
    const size_t span = keys.greatest + 1;
    const Stripes stripes(*keys.table, span);
    ARROW_ASSIGN_OR_RAISE(Groups groups, groupsWithRoomFor(keys, stripes.count() * span));
    const auto countBatch = [&](size_t stripe, size_t batch) {
        int64_t* const sizes = &groups.sizes[stripe * span];
        int64_t* const firstRows = &groups.firstRows[stripe * span];
        keys.forEachStretch(batch, [=, before = keys.table->firstRowOf(batch)](int64_t first, auto stretch) {
            for (int64_t row = before + first; const uint64_t key : stretch) {
                if (sizes[key]++ == 0)
                    firstRows[key] = row;
                ++row;
            }
        });
    };
    ARROW_RETURN_NOT_OK(stripes.run(countBatch, progress));

    // The stripes' counts are added up into the front of the first.
    ARROW_ASSIGN_OR_RAISE(const auto groupByKey, BulkArray<uint32_t>::make(span));
    uint32_t count = 0;
    for (size_t key = 0; key < span; ++key) {
        int64_t size = 0;
        int64_t firstRow = 0;
        for (size_t at = key; at < groups.sizes.size(); at += span) {
            firstRow = size == 0 ? groups.firstRows[at] : firstRow;
            size += groups.sizes[at];
        }
        groups.sizes[count] = size;
        groups.firstRows[count] = firstRow;
        groupByKey[key] = count;
        count += size > 0 ? 1 : 0;
    }
    const auto fill = [=](size_t batch, int64_t first, std::span<uint64_t> out) {
        keys.fill(batch, first, out);
        std::ranges::transform(out, out.begin(),
                               [numbers = groupByKey.data()](uint64_t key) { return numbers[key]; });
    };
    return Groups{keys.table,
                  {keys.table, std::max(count, 1U) - 1, fill},
                  groups.sizes.reused(count),
                  groups.firstRows.reused(count)};
}

Result<Groups> groupBySorting(const RowKeys& keys, Progress& progress)
{
    const Table& table = *keys.table;
    ARROW_ASSIGN_OR_RAISE(const SortedRows sorted, SortedRows::of(keys, progress));
    const auto startsGroup = [&](size_t place) {
        return place == 0 || sorted.key(place) != sorted.key(place - 1);
    };
    size_t count = 0;
    for (int64_t place = 0; place < table.rowCount(); ++place)
        count += startsGroup(place) ? 1 : 0;
    ARROW_ASSIGN_OR_RAISE(Groups groups, groupsWithRoomFor(keys, count));
    ARROW_ASSIGN_OR_RAISE(const auto numbers, BulkArray<uint64_t>::make(table.rowCount()));
    for (int64_t place = 0, group = -1; place < table.rowCount(); ++place) {
        if (place % 0x100000 == 0)
            ARROW_RETURN_NOT_OK(progress.check());
        const Pick pick = sorted.pick(place);
        const int64_t row = table.firstRowOf(pick.source) + pick.row;
        if (startsGroup(place))
            groups.firstRows[++group] = row;
        ++groups.sizes[group];
        numbers[row] = group;
    }
    groups.numbers = RowKeys::fromList(keys.table, numbers, std::max<size_t>(count, 1) - 1);
    return groups;
}

} // namespace

Result<Groups> Groups::of(const RowKeys& keys, Progress& progress)
{
    if (keys.table->columnCount() > 0)
        return keys.isDense() ? groupByCounting(keys, progress) : groupBySorting(keys, progress);
    ARROW_ASSIGN_OR_RAISE(Groups one, groupsWithRoomFor(keys, 1));
    one.sizes.front() = keys.table->rowCount();
    return one;
}

Result<Groups> Groups::of(const TablePtr& table, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const RowKeys keys, RowKeys::of(table, {}, progress));
    return of(keys, progress);
}

Result<Groups> Groups::of(const View& view, std::span<const int> columns, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const TablePtr table, view.toTable(columns, progress));
    return of(table, progress);
}

Value Groups::value(size_t group, int column) const
{
    Value value = table->value(firstRows[group], column);
    const auto* text = std::get_if<std::string>(&value);
    return text && trimEnd(*text).empty() ? Value() : value;
}

Result<View> Groups::distinctRows() const
{
    const View all(table);
    ARROW_ASSIGN_OR_RAISE(const auto picks, BulkArray<Pick>::make(count()));
    std::ranges::transform(firstRows, picks.begin(), [&](int64_t row) { return all.pick(row); });
    return View(table, picks);
}

Result<Groups> Groups::coarser(size_t first, size_t count, Progress& progress) const
{
    std::vector<int> columns(count);
    std::iota(columns.begin(), columns.end(), first);
    ARROW_ASSIGN_OR_RAISE(const View rows, distinctRows());
    return of(rows, columns, progress);
}

} // namespace casement
