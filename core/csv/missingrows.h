#pragma once

#include "core/table/arena.h"
#include "core/table/chunk.h"

namespace casement::csv {

/// Collects a chunk's validity bits, which exist only once a row is missing.
class MissingRows {
public:
    explicit MissingRows(size_t rows) : m_rows(rows) {}

    void add(size_t row)
    {
        if (m_count++ == 0)
            m_present.assign((m_rows + 7) / 8, 0xff);
        m_present[row / 8] &= ~(1 << (row % 8));
    }

    size_t count() const { return m_count; }

    /// Makes the chunk of these rows from its value buffers.
    Result<Chunk> finish(const std::shared_ptr<arrow::DataType>& type, arrow::BufferVector values,
                         Arena& arena) const
    {
        values.insert(values.begin(), nullptr);
        if (m_count > 0) {
            ARROW_ASSIGN_OR_RAISE(values.front(), arena.copy(m_present.data(), m_present.size()));
        }
        return arrow::ArrayData::Make(type, m_rows, std::move(values), m_count);
    }

private:
    size_t m_rows;
    size_t m_count = 0;
    std::vector<uint8_t> m_present;
};

} // namespace casement::csv
