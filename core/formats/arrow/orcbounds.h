#pragma once

#include "core/source/stream.h"
#include "core/table/chunk.h"

namespace casement {

/// A stripe's statistics of a number or date column, as in TypedFile::Bounds. Arrow's reader does not give
/// them. The ORC library may throw.
Result<Chunk> stripeBounds(const FilePtr& file, size_t stripe, int index, const Column& column);

} // namespace casement
