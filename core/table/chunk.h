#pragma once

#include "core/base/result.h"
#include "core/table/missing.h"
#include "core/table/value.h"

#include <arrow/array/data.h>
#include <arrow/util/bit_util.h>

#include <span>

namespace casement {

/// One column of one batch. Text is either plain UTF-8 or 16-bit codes into a dictionary, chunk by
/// chunk. A dictionary may hold values that no row uses, and empty text is always missing.
using Chunk = std::shared_ptr<arrow::ArrayData>;
using TextCode = int16_t;
constexpr size_t largestDictionary = 32'767;

const std::shared_ptr<arrow::DataType>& codedTextType();

inline bool isCoded(const arrow::ArrayData& chunk)
{
    return chunk.dictionary != nullptr;
}

/// Tells which rows of a chunk hold a value.
class Presence {
public:
    explicit Presence(const arrow::ArrayData& chunk)
        : m_bits(chunk.buffers[0] ? chunk.buffers[0]->data() : nullptr), m_offset(chunk.offset)
    {
    }
    bool operator[](int64_t row) const { return !m_bits || arrow::bit_util::GetBit(m_bits, m_offset + row); }

private:
    const uint8_t* m_bits;
    int64_t m_offset;
};

/// Reads a text chunk of either coding. A missing cell is empty.
class TextCells {
public:
    explicit TextCells(const arrow::ArrayData& chunk);

    std::string_view operator[](int64_t row) const
    {
        if (!m_present[row])
            return {};
        const int64_t entry = m_codes ? m_codes[row] : row;
        return {m_bytes + m_offsets[entry], static_cast<size_t>(m_offsets[entry + 1] - m_offsets[entry])};
    }

private:
    Presence m_present;
    const TextCode* m_codes;
    const int32_t* m_offsets;
    const char* m_bytes;
};

/// Calls `visit(row, value)` for each row that holds a value. T is the type in which the chunk stores them.
template <typename T, typename Visit>
void forEachValue(const arrow::ArrayData& chunk, Visit visit)
{
    const T* const values = chunk.GetValues<T>(1);
    const int64_t rows = chunk.length;
    if (chunk.GetNullCount() == 0) {
        for (int64_t row = 0; row < rows; ++row)
            visit(row, values[row]);
        return;
    }
    const Presence present(chunk);
    for (int64_t row = 0; row < rows; ++row) {
        if (present[row])
            visit(row, values[row]);
    }
}

/// The same for any type but text, with each value as a double or an int64_t.
template <typename Visit>
void forEachNumber(const arrow::ArrayData& chunk, ColumnType type, Visit visit)
{
    if (type == ColumnType::Double)
        forEachValue<double>(chunk, visit);
    else if (type == ColumnType::Date)
        forEachValue<int32_t>(chunk, [&](int64_t row, int64_t day) { visit(row, day); });
    else
        forEachValue<int64_t>(chunk, visit);
}

inline MissingCode missingCodeAt(const arrow::ArrayData& chunk, ColumnType type, int64_t row)
{
    if (Presence(chunk)[row])
        return 0;
    return type == ColumnType::Double ? decodeMissing(chunk.GetValues<double>(1)[row]) : plainMissing;
}

bool hasSpecialMissing(const arrow::ArrayData& doubles);

/// About how much memory the cells take.
int64_t byteCount(const arrow::ArrayData& chunk, ColumnType type);

Value valueAt(const arrow::ArrayData& chunk, ColumnType type, int64_t row);

Result<Chunk> makeChunk(ColumnType type, std::span<const Value> values);

/// `rows` times one value. Missing chunks share their memory, so sparse tables stay small.
Result<Chunk> repeatedChunk(ColumnType type, const Value& value, int64_t rows);

/// Integers as doubles, dates as datetimes, or no values as anything. The caller has checked that no value
/// changes.
Result<Chunk> widenChunk(const Chunk& chunk, ColumnType from, ColumnType to);

/// Whether it is plain text, and each cell UTF-8. Several times faster than Arrow's check.
bool isSoundText(const arrow::ArrayData& texts);

/// A text chunk without its dictionary.
Result<Chunk> plainText(const Chunk& chunk);

} // namespace casement
