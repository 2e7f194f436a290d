#pragma once

#include "core/table/table.h"

#include <arrow/type_fwd.h>

namespace casement {

/// The column for an Arrow field. A type that tables lack, such as a decimal or a list, becomes its exact
/// text.
Column columnFor(const arrow::Field& field);

/// The array as a chunk of columnFor()'s type. NaN and empty text become missing.
Result<Chunk> chunkFor(const std::shared_ptr<arrow::Array>& array, ColumnType type);

} // namespace casement
