#include "core/table/chunkbuilder.h"

#include <QtEndian>

#include <limits>

namespace casement {

void ChunkBuilder::add(const Value& value)
{
    if (holdsBytes(m_type)) {
        addText(isMissing(value) ? std::string_view() : std::get<std::string>(value));
        return;
    }
    const auto append = [this](auto number) {
        m_bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
    };
    const int64_t integer = std::holds_alternative<int64_t>(value) ? std::get<int64_t>(value) : 0;
    if (m_type == ColumnType::Double)
        append(std::holds_alternative<double>(value) ? std::get<double>(value)
                                                     : static_cast<double>(integer));
    else if (m_type == ColumnType::Date)
        append(static_cast<int32_t>(integer));
    else
        append(integer);
    endRow(!isMissing(value));
}

void ChunkBuilder::addText(std::string_view text)
{
    m_bytes.append(text);
    m_offsets.push_back(static_cast<int32_t>(m_bytes.size()));
    endRow(!text.empty());
}

void ChunkBuilder::addMissing(MissingCode code)
{
    add({});
    if (m_type == ColumnType::Double && code != plainMissing)
        qToUnaligned(encodeMissing(code), m_bytes.data() + m_bytes.size() - sizeof(double));
}

void ChunkBuilder::endRow(bool present)
{
    if (m_rows % 8 == 0)
        m_present.push_back(0);
    m_present.back() |= (present ? 1 : 0) << (m_rows % 8);
    m_missing += present ? 0 : 1;
    ++m_rows;
}

Result<Chunk> ChunkBuilder::finish()
{
    arrow::BufferVector buffers{m_missing > 0 ? arrow::Buffer::FromVector(std::move(m_present)) : nullptr};
    if (holdsBytes(m_type)) {
        if (m_bytes.size() > std::numeric_limits<int32_t>::max())
            return refuse("One batch of a text column would exceed the limit of 2 GB.");
        buffers.push_back(arrow::Buffer::FromVector(std::move(m_offsets)));
    }
    ARROW_ASSIGN_OR_RAISE(const std::shared_ptr<arrow::Buffer> bytes, arrow::AllocateBuffer(m_bytes.size()));
    std::ranges::copy(m_bytes, bytes->mutable_data());
    buffers.push_back(bytes);
    return arrow::ArrayData::Make(arrowType(m_type), m_rows, std::move(buffers), m_missing);
}

} // namespace casement
