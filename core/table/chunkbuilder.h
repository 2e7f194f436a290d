#pragma once

#include "core/table/chunk.h"

#include <vector>

namespace casement {

/// Builds a chunk cell by cell, where the number of rows is not known beforehand.
class ChunkBuilder {
public:
    explicit ChunkBuilder(ColumnType type) : m_type(type) {}

    void add(const Value& value);
    void addText(std::string_view text);
    void addMissing(MissingCode code);
    Result<Chunk> finish();

private:
    void endRow(bool present);

    ColumnType m_type;
    int64_t m_rows = 0;
    int64_t m_missing = 0;
    std::vector<uint8_t> m_present;
    std::string m_bytes;
    std::vector<int32_t> m_offsets{0};
};

} // namespace casement
