#include "core/table/chunk.h"

#include "core/base/memory.h"
#include "core/table/chunkbuilder.h"

#include <arrow/type.h>
#include <simdutf.h>

#include <mutex>

namespace casement {
namespace {

Result<std::shared_ptr<arrow::Buffer>> sharedZeros(int64_t bytes)
{
    static std::mutex mutex;
    static std::shared_ptr<arrow::Buffer> zeros;
    const std::scoped_lock lock(mutex);
    if (!zeros || zeros->size() < bytes) {
        ARROW_ASSIGN_OR_RAISE(zeros, allocateBulk(2 * bytes));
    }
    return arrow::SliceBuffer(zeros, 0, bytes);
}

Result<Chunk> missingChunk(ColumnType type, int64_t rows)
{
    ARROW_ASSIGN_OR_RAISE(const auto zeros, sharedZeros((rows + 1) * sizeof(int64_t)));
    const arrow::BufferVector buffers(holdsBytes(type) ? 3 : 2, zeros);
    return arrow::ArrayData::Make(arrowType(type), rows, buffers, rows);
}

} // namespace

const std::shared_ptr<arrow::DataType>& codedTextType()
{
    static const auto type = arrow::dictionary(arrow::int16(), arrow::utf8());
    return type;
}

TextCells::TextCells(const arrow::ArrayData& chunk)
    : m_present(chunk), m_codes(isCoded(chunk) ? chunk.GetValues<TextCode>(1) : nullptr)
{
    const arrow::ArrayData& texts = isCoded(chunk) ? *chunk.dictionary : chunk;
    m_offsets = texts.GetValues<int32_t>(1);
    m_bytes = texts.GetValues<char>(2, 0);
}

int64_t byteCount(const arrow::ArrayData& chunk, ColumnType type)
{
    if (chunk.GetNullCount() == chunk.length)
        return 0;
    if (isCoded(chunk))
        return chunk.length * static_cast<int64_t>(sizeof(TextCode));
    if (!holdsBytes(type))
        return chunk.length * valueBytes(type);
    const auto* offsets = chunk.GetValues<int32_t>(1);
    return chunk.length * 4 + offsets[chunk.length] - offsets[0];
}

Value valueAt(const arrow::ArrayData& chunk, ColumnType type, int64_t row)
{
    if (!Presence(chunk)[row])
        return {};
    switch (type) {
    case ColumnType::Varchar:
    case ColumnType::Varbinary: return std::string(TextCells(chunk)[row]);
    case ColumnType::Double: return chunk.GetValues<double>(1)[row];
    case ColumnType::Date: return int64_t{chunk.GetValues<int32_t>(1)[row]};
    default: return chunk.GetValues<int64_t>(1)[row];
    }
}

Result<Chunk> makeChunk(ColumnType type, std::span<const Value> values)
{
    ChunkBuilder builder(type);
    for (const Value& value : values)
        builder.add(value);
    return builder.finish();
}

Result<Chunk> repeatedChunk(ColumnType type, const Value& value, int64_t rows)
{
    if (isMissing(value))
        return missingChunk(type, rows);
    if (type != ColumnType::Varchar)
        return makeChunk(type, std::vector<Value>(rows, value));
    ARROW_ASSIGN_OR_RAISE(const auto codes, sharedZeros(rows * sizeof(TextCode)));
    Chunk chunk = arrow::ArrayData::Make(codedTextType(), rows, {nullptr, codes}, 0);
    ARROW_ASSIGN_OR_RAISE(chunk->dictionary, makeChunk(type, {&value, 1}));
    return chunk;
}

Result<Chunk> widenChunk(const Chunk& chunk, ColumnType from, ColumnType to)
{
    if (from == to)
        return chunk;
    if (chunk->GetNullCount() == chunk->length)
        return missingChunk(to, chunk->length);
    // Converting the rows before the chunk's offset too lets the result share its validity bits.
    const int64_t count = chunk->offset + chunk->length;
    Chunk wide = chunk->Copy();
    wide->type = arrowType(to);
    ARROW_ASSIGN_OR_RAISE(wide->buffers[1], arrow::AllocateBuffer(count * sizeof(int64_t)));
    if (to == ColumnType::Double) {
        std::copy_n(chunk->GetValues<int64_t>(1, 0), count, wide->GetMutableValues<double>(1, 0));
    } else {
        const auto* days = chunk->GetValues<int32_t>(1, 0);
        std::transform(days, days + count, wide->GetMutableValues<int64_t>(1, 0),
                       [](int32_t day) { return day * microsPerDay; });
    }
    return wide;
}

Result<Chunk> plainText(const Chunk& chunk)
{
    if (!isCoded(*chunk))
        return chunk;
    const TextCells cells(*chunk);
    ChunkBuilder builder(ColumnType::Varchar);
    for (int64_t row = 0; row < chunk->length; ++row)
        builder.addText(cells[row]);
    return builder.finish();
}

bool hasSpecialMissing(const arrow::ArrayData& doubles)
{
    for (int64_t row = 0; doubles.GetNullCount() > 0 && row < doubles.length; ++row) {
        if (const MissingCode code = missingCodeAt(doubles, ColumnType::Double, row);
            code != 0 && code != plainMissing)
            return true;
    }
    return false;
}

bool isSoundText(const arrow::ArrayData& texts)
{
    if (texts.type->id() != arrow::Type::STRING || texts.length == 0 || !texts.buffers[2])
        return false;
    const std::span offsets(texts.GetValues<int32_t>(1), texts.length + 1);
    const char* bytes = texts.GetValues<char>(2, 0);
    const auto splitsCharacter = [&](int32_t at) {
        return at < offsets.back() && (bytes[at] & 0xc0) == 0x80;
    };
    return std::ranges::is_sorted(offsets) &&
           simdutf::validate_utf8(bytes + offsets.front(), offsets.back() - offsets.front()) &&
           std::ranges::none_of(offsets, splitsCharacter);
}

} // namespace casement
