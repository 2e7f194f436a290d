#pragma once

#include "core/base/result.h"

#include <arrow/buffer.h>

namespace casement {

/// Hands out a table's buffers from large slabs, so that one thread fills fresh memory at full speed.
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

private:
    Status makeRoom(size_t bytes);

    std::shared_ptr<arrow::Buffer> m_slab;
    size_t m_used = 0;
};

} // namespace casement
