#pragma once

#include "core/query/rowkeys.h"
#include "core/table/gather.h"

namespace casement {

// Sorting with SIMD, on all cores.

Status sortKeys(std::span<uint64_t> keys, Progress& progress);

/// Sorts by key, and equal keys by index.
struct alignas(16) KeyedIndex {
    uint64_t index;
    uint64_t key;
};

/// A table's rows in the order of their keys. Equal ones keep theirs.
class SortedRows {
public:
    static Result<SortedRows> of(const RowKeys& keys, Progress& progress);

    uint64_t key(size_t place) const
    {
        return m_wide.empty() ? m_packed[place] >> m_indexBits : m_wide[place].key;
    }

    Pick pick(size_t place) const
    {
        const uint64_t index =
            m_wide.empty() ? m_packed[place] & ((uint64_t{1} << m_indexBits) - 1) : m_wide[place].index;
        return {static_cast<uint32_t>(index >> m_rowBits),
                static_cast<uint32_t>(index & ((uint64_t{1} << m_rowBits) - 1))};
    }

    /// Room for a pick for each row. Writing one may overwrite what is known of that place.
    Result<BulkArray<Pick>> roomForPicks() const;

private:
    /// A key and its row share one word if they fit, which sorts several times faster.
    BulkArray<uint64_t> m_packed;
    BulkArray<KeyedIndex> m_wide;
    int m_rowBits = 0;
    int m_indexBits = 0;
};

struct TextRanks {
    /// For each text, how many distinct ones come before it.
    BulkArray<uint64_t> ranks;
    uint64_t greatest = 0;
};

Result<TextRanks> rankTexts(std::span<const std::string_view> texts, Progress& progress);

} // namespace casement
