#pragma once

#include "core/base/memory.h"
#include "core/base/progress.h"
#include "core/table/table.h"

namespace casement {

/// A number for each row of a table, in the order of its values and equal where they are equal. Sorting,
/// grouping, counting and joining all work on these. They are worked out on demand, a stretch at a time, and
/// so seldom take memory.
struct RowKeys {
    static constexpr int64_t stretchRows = 1024;
    /// Gives the keys of at most a stretch of a batch's rows, from the row `first` of the batch.
    using Fill = std::function<void(size_t batch, int64_t first, std::span<uint64_t> keys)>;

    TablePtr table;
    uint64_t greatest = 0;
    Fill fill;

    /// By all the table's columns, the first foremost. Missing values come first unless `descending`.
    static Result<RowKeys> of(const TablePtr& table, const std::vector<bool>& descending, Progress& progress);
    static RowKeys fromList(const TablePtr& table, const BulkArray<uint64_t>& keys, uint64_t greatest);

    /// By these keys and, where they are equal, by `minor`.
    Result<RowKeys> refinedBy(RowKeys minor, Progress& progress) const;

    uint64_t at(int64_t row) const;
    Result<BulkArray<uint64_t>> list(Progress& progress) const;

    /// Whether an array with an item for each possible key would be no larger than the table.
    bool isDense() const { return greatest < std::min<uint64_t>(table->rowCount() + 0x10000, UINT32_MAX); }

    /// Calls `visit(first, keys)` for each stretch of a batch.
    template <typename Visit>
    void forEachStretch(size_t batch, Visit visit) const
    {
        std::array<uint64_t, stretchRows> room;
        for (int64_t first = 0, rows = table->batches()[batch]->rows; first < rows; first += stretchRows) {
            const std::span keys(room.data(), std::min(stretchRows, rows - first));
            fill(batch, first, keys);
            visit(first, std::span<const uint64_t>(keys));
        }
    }
};

} // namespace casement
