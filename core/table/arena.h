#pragma once

#include "core/base/memory.h"
#include "core/table/chunk.h"

namespace casement {

/// Hands out a table's buffers from large slabs of bulk memory, so that one thread fills them at full speed.
/// A slab lives as long as any buffer in it.
class Arena {
public:
    /// Room for `count` items, to be written and then kept, or else left for the next call to reuse.
    template <typename T>
    Result<T*> reserve(size_t count)
    {
        ARROW_RETURN_NOT_OK(makeRoom(count * sizeof(T)));
        return reinterpret_cast<T*>(m_slab->mutable_data() + m_used);
    }

    /// Turns the start of the room last reserved into a buffer.
    std::shared_ptr<arrow::Buffer> keep(size_t bytes);

    Result<std::shared_ptr<arrow::Buffer>> copy(const void* data, size_t bytes);

    template <typename T>
    Result<BulkArray<T>> copy(const std::vector<T>& items)
    {
        ARROW_ASSIGN_OR_RAISE(auto buffer, copy(items.data(), items.size() * sizeof(T)));
        return BulkArray<T>(std::move(buffer), items.size());
    }

    /// The chunk, with the buffers that are not bulk memory yet copied here.
    Result<Chunk> adopt(const Chunk& chunk);
    /// The same for those that nothing else shares, which were just made.
    Status adoptNew(std::span<Chunk> chunks);

private:
    Status makeRoom(size_t bytes);

    std::shared_ptr<arrow::Buffer> m_slab;
    size_t m_used = 0;
};

} // namespace casement
