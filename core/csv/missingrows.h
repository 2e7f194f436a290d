#pragma once

#include "core/table/arena.h"

#include <bit>

namespace casement::csv {

/// Collects a chunk's validity bits, which exist only once a row is missing.
class MissingRows {
public:
    explicit MissingRows(size_t rows) : m_rows(rows) {}

    void add(size_t row) { add(row / 64 * 64, uint64_t{1} << row % 64); }

    /// A bit for each row from `first`, which is a multiple of 64.
    void add(size_t first, uint64_t rows)
    {
        if (rows == 0)
            return;
        if (m_count == 0)
            m_present.assign((m_rows + 63) / 64, UINT64_MAX);
        m_count += std::popcount(rows);
        m_present[first / 64] &= ~rows;
    }

    size_t count() const { return m_count; }

    /// Makes the chunk of these rows from its value buffers.
    Result<Chunk> finish(const std::shared_ptr<arrow::DataType>& type, arrow::BufferVector values,
                         Arena& arena) const
    {
        values.insert(values.begin(), nullptr);
        if (m_count > 0) {
            ARROW_ASSIGN_OR_RAISE(values.front(), arena.copy(m_present.data(), (m_rows + 7) / 8));
        }
        return arrow::ArrayData::Make(type, m_rows, std::move(values), m_count);
    }

private:
    size_t m_rows;
    size_t m_count = 0;
    std::vector<uint64_t> m_present;
};

} // namespace casement::csv
