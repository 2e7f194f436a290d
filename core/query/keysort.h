#pragma once

#include "core/base/progress.h"

#include <span>

namespace casement {

/// Sorts by key, and equal keys by index.
struct alignas(16) KeyedIndex {
    uint64_t index;
    uint64_t key;
};

/// With SIMD, on all cores.
Status sortKeyed(std::span<KeyedIndex> items, Progress& progress);

/// For each text, how many distinct ones come before it.
Result<std::vector<uint64_t>> rankTexts(std::span<const std::string_view> texts, Progress& progress);

} // namespace casement
