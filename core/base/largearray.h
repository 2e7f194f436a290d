#pragma once

#include "core/base/system.h"

#include <memory>

namespace casement {

/// An item for each of many rows, not filled in. With huge pages, freeing it does not hold up other threads.
template <typename T>
std::unique_ptr<T[]> largeArray(size_t count)
{
    auto items = std::make_unique_for_overwrite<T[]>(count);
    preferHugePages(items.get(), count * sizeof(T));
    return items;
}

} // namespace casement
