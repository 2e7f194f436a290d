#pragma once

#include "core/base/result.h"

#include <arrow/buffer.h>

#include <span>

namespace casement {

// Whatever grows with a table's rows takes its memory from here. Past the budget, that memory is a mapped
// file in the cache folder, which the system pages in and out.

struct MemoryPolicy {
    int64_t budget;
    QString cacheFolder;

    /// Half of the machine's memory, and a cache in the home folder.
    static MemoryPolicy usual(const QString& home);
    bool operator==(const MemoryPolicy&) const = default;
};

MemoryPolicy memoryPolicy();
/// What has been given out stays where it is.
void setMemoryPolicy(const MemoryPolicy& policy);

struct MemoryUse {
    int64_t inMemory;
    int64_t inCache;
};

MemoryUse memoryUse();

/// How many more bytes the cache's disk takes.
int64_t cacheRoom();

/// Zeros, aligned for SIMD.
Result<std::shared_ptr<arrow::Buffer>> allocateBulk(size_t bytes);

/// Whether it came from allocateBulk(), or is a slice of what did.
bool isBulk(const arrow::Buffer& buffer);

/// An item for each of many rows, all zeros at first. Copies share the items.
template <typename T>
class BulkArray : public std::span<T> {
public:
    BulkArray() = default;
    BulkArray(std::shared_ptr<arrow::Buffer> buffer, size_t count)
        : std::span<T>(const_cast<T*>(buffer->data_as<T>()), count), m_buffer(std::move(buffer))
    {
    }

    static Result<BulkArray> make(size_t count)
    {
        ARROW_ASSIGN_OR_RAISE(auto buffer, allocateBulk(count * sizeof(T)));
        return BulkArray(std::move(buffer), count);
    }

    /// The first `count` items' memory, to hold a type that is no larger.
    template <typename Other = T>
    BulkArray<Other> reused(size_t count) const
    {
        static_assert(sizeof(Other) <= sizeof(T));
        return {m_buffer, count};
    }

private:
    std::shared_ptr<arrow::Buffer> m_buffer;
};

} // namespace casement
