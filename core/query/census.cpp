#include "core/query/census.h"

#include "core/query/columnkeys.h"
#include "core/query/keysort.h"
#include "core/query/stripes.h"

namespace casement {

Result<Census> censusOf(const TablePtr& table, int column, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const ColumnKeys own, keysOfColumn(table, column, progress));
    const RowKeys& keys = own.keys;
    // Dense keys are ticked off. Others are listed, to be sorted.
    const bool dense = keys.isDense();
    ARROW_ASSIGN_OR_RAISE(const auto seen, BulkArray<uint8_t>::make(dense ? keys.greatest + 1 : 0));
    std::atomic<int64_t> missing = 0;
    const auto countBatch = [&](size_t, size_t batch) {
        int64_t blanks = 0;
        keys.forEachStretch(batch, [&, ticks = seen.data()](int64_t, std::span<const uint64_t> stretch) {
            blanks += own.blank ? std::ranges::count(stretch, *own.blank) : 0;
            for (const uint64_t key : dense ? stretch : stretch.first(0)) {
                // Cores that only read a tick do not take its cache line from one another.
                if (const std::atomic_ref tick(ticks[key]); tick.load(std::memory_order_relaxed) == 0)
                    tick.store(1, std::memory_order_relaxed);
            }
        });
        missing += own.blank ? blanks : table->batches()[batch]->chunks[column]->GetNullCount();
    };
    ARROW_RETURN_NOT_OK(Stripes(*table, 1).run(countBatch, progress));
    if (dense)
        return Census{std::ranges::count(seen, 1), missing};
    ARROW_ASSIGN_OR_RAISE(const BulkArray<uint64_t> listed, keys.list(progress));
    ARROW_RETURN_NOT_OK(sortKeys(listed, progress));
    return Census{std::ranges::unique(listed).begin() - listed.begin(), missing};
}

} // namespace casement
