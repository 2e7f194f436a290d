#include "core/table/arena.h"

#include "core/base/system.h"

#include <arrow/memory_pool.h>

#include <cstring>

namespace casement {
namespace {

constexpr size_t alignment = 64;
constexpr size_t smallestSlab = size_t{64} << 10;
constexpr size_t hugePage = size_t{2} << 20;
constexpr size_t largestSlab = size_t{32} << 20;

size_t roundUp(size_t bytes, size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

} // namespace

std::shared_ptr<arrow::Buffer> Arena::keep(size_t bytes)
{
    const size_t start = std::exchange(m_used, m_used + roundUp(bytes, alignment));
    return arrow::SliceBuffer(m_slab, start, bytes);
}

Result<std::shared_ptr<arrow::Buffer>> Arena::copy(const void* data, size_t bytes)
{
    ARROW_ASSIGN_OR_RAISE(char* room, reserve<char>(bytes));
    std::memcpy(room, data, bytes);
    return keep(bytes);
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
    const size_t wanted = std::max(bytes, std::clamp(previous * 4, smallestSlab, largestSlab));
    const size_t unit = wanted >= hugePage ? hugePage : alignment;
    const size_t size = roundUp(wanted, unit);
    ARROW_ASSIGN_OR_RAISE(m_slab, arrow::AllocateBuffer(size, unit, arrow::system_memory_pool()));
    if (unit == hugePage)
        preferHugePages(m_slab->mutable_data(), size);
    m_used = 0;
    return Status::OK();
}

} // namespace casement
