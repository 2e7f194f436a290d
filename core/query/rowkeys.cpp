#include "core/query/rowkeys.h"

#include "core/base/parallel.h"
#include "core/query/columnkeys.h"
#include "core/query/groups.h"

namespace casement {
namespace {

RowKeys reversed(const RowKeys& keys)
{
    return {keys.table, keys.greatest, [keys](size_t batch, int64_t first, std::span<uint64_t> out) {
                keys.fill(batch, first, out);
                std::ranges::transform(out, out.begin(),
                                       [greatest = keys.greatest](uint64_t key) { return greatest - key; });
            }};
}

/// Renumbered 0, 1, 2...
Result<RowKeys> withoutGaps(const RowKeys& keys, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const Groups groups, Groups::of(keys, progress));
    ARROW_ASSIGN_OR_RAISE(const BulkArray<uint64_t> numbers, groups.numbers.list(progress));
    return RowKeys::fromList(keys.table, numbers, groups.numbers.greatest);
}

} // namespace

Result<RowKeys> RowKeys::of(const TablePtr& table, const std::vector<bool>& descending, Progress& progress)
{
    RowKeys all{table, 0, [](size_t, int64_t, std::span<uint64_t> keys) { std::ranges::fill(keys, 0); }};
    for (int column = 0; column < table->columnCount(); ++column) {
        ARROW_ASSIGN_OR_RAISE(const ColumnKeys own, keysOfColumn(table, column, progress));
        const bool reverse = std::cmp_less(column, descending.size()) && descending[column];
        ARROW_ASSIGN_OR_RAISE(all, all.refinedBy(reverse ? reversed(own.keys) : own.keys, progress));
    }
    return all;
}

RowKeys RowKeys::fromList(const TablePtr& table, const BulkArray<uint64_t>& keys, uint64_t greatest)
{
    return {table, greatest, [=](size_t batch, int64_t first, std::span<uint64_t> out) {
                std::copy_n(&keys[table->firstRowOf(batch) + first], out.size(), out.begin());
            }};
}

Result<RowKeys> RowKeys::refinedBy(RowKeys minor, Progress& progress) const
{
    if (greatest == 0 || minor.greatest == 0)
        return greatest == 0 ? minor : *this;
    RowKeys major = *this;
    for (int tries = 0; minor.greatest == UINT64_MAX || major.greatest >= UINT64_MAX / (minor.greatest + 1);
         ++tries) {
        if (tries == 2)
            return refuse("There are too many distinct values to sort or group by these columns together.");
        RowKeys& wider = major.greatest > minor.greatest ? major : minor;
        ARROW_ASSIGN_OR_RAISE(wider, withoutGaps(wider, progress));
    }
    const uint64_t span = minor.greatest + 1;
    return RowKeys{table, major.greatest * span + minor.greatest,
                   [=](size_t batch, int64_t first, std::span<uint64_t> keys) {
                       std::array<uint64_t, stretchRows> minors;
                       major.fill(batch, first, keys);
                       minor.fill(batch, first, {minors.data(), keys.size()});
                       std::ranges::transform(
                           keys, minors, keys.begin(),
                           [span](uint64_t high, uint64_t low) { return high * span + low; });
                   }};
}

uint64_t RowKeys::at(int64_t row) const
{
    const Table::Place place = table->locate(row);
    uint64_t key = 0;
    fill(place.batch, place.row, {&key, 1});
    return key;
}

Result<BulkArray<uint64_t>> RowKeys::list(Progress& progress) const
{
    ARROW_ASSIGN_OR_RAISE(const auto all, BulkArray<uint64_t>::make(table->rowCount()));
    ARROW_RETURN_NOT_OK(parallelFor(table->batches().size(), [&](size_t batch) {
        forEachStretch(batch, [&](int64_t first, auto keys) {
            std::ranges::copy(keys, &all[table->firstRowOf(batch) + first]);
        });
        return progress.check();
    }));
    return all;
}

} // namespace casement
