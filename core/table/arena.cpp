#include "core/table/arena.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace casement {
namespace {

constexpr size_t alignment = 64;
constexpr size_t smallestSlab = size_t{32} << 10;
constexpr size_t largestSlab = size_t{16} << 20;

} // namespace

std::shared_ptr<arrow::Buffer> Arena::keep(size_t bytes)
{
    const size_t start = std::exchange(m_used, m_used + (bytes + alignment - 1) / alignment * alignment);
    return arrow::SliceBuffer(m_slab, start, bytes);
}

Result<std::shared_ptr<arrow::Buffer>> Arena::copy(const void* data, size_t bytes)
{
    ARROW_ASSIGN_OR_RAISE(char* room, reserve<char>(bytes));
    std::copy_n(static_cast<const char*>(data), bytes, room);
    return keep(bytes);
}

Status Arena::adoptNew(std::span<Chunk> chunks)
{
    for (Chunk& chunk : chunks) {
        if (chunk.use_count() == 1) {
            ARROW_ASSIGN_OR_RAISE(chunk, adopt(chunk));
        }
    }
    return Status::OK();
}

Result<Chunk> Arena::adopt(const Chunk& chunk)
{
    Chunk own = chunk->Copy();
    if (chunk->GetNullCount() == 0)
        own->buffers[0] = nullptr;
    for (std::shared_ptr<arrow::Buffer>& buffer : own->buffers) {
        if (buffer && !isBulk(*buffer)) {
            ARROW_ASSIGN_OR_RAISE(buffer, copy(buffer->data(), buffer->size()));
        }
    }
    return own;
}

Status Arena::makeRoom(size_t bytes)
{
    // A slab whose buffers are all gone, as after a filter, is still warm in the cache.
    if (m_slab.use_count() == 1)
        m_used = 0;
    const size_t previous = m_slab ? m_slab->size() : 0;
    if (m_slab && m_used + bytes <= previous)
        return Status::OK();
    // Slabs grow with the table, so a small one wastes little.
    const size_t wanted = std::max(bytes, std::clamp(previous * 8, smallestSlab, largestSlab));
    ARROW_ASSIGN_OR_RAISE(m_slab, allocateBulk(wanted));
    m_used = 0;
    return Status::OK();
}

} // namespace casement
