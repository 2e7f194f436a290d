#pragma once

#include "core/base/progress.h"
#include "core/query/keysort.h"
#include "core/table/table.h"

namespace casement {

/// A number for each row of a table, in the order of its values and equal where they are equal. Sorting,
/// grouping, counting and joining all work on these.
class RowKeys {
public:
    /// By all the table's columns, the first foremost. Missing values come first unless `descending`.
    static Result<RowKeys> of(const Table& table, const std::vector<bool>& descending, Progress& progress);

    std::span<const uint64_t> keys() const { return {m_keys.get(), m_count}; }
    uint64_t greatest() const { return m_greatest; }

    /// Renumbers the keys 0, 1, 2...
    Status closeGaps(Progress& progress);
    /// The rows in order. Equal ones keep theirs.
    Result<std::unique_ptr<KeyedIndex[]>> sorted(Progress& progress) const;

private:
    explicit RowKeys(size_t count);

    static Result<RowKeys> ofNumbers(const Table& table, int column, Progress& progress);
    static Result<RowKeys> ofTexts(const Table& table, int column, Progress& progress);
    Status refineBy(RowKeys minor, Progress& progress);
    template <typename Change>
    Status transform(Change change, Progress& progress);

    std::unique_ptr<uint64_t[]> m_keys;
    size_t m_count;
    uint64_t m_greatest = 0;
};

} // namespace casement
