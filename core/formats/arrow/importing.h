#pragma once

#include "core/formats/typedfile.h"

#include <arrow/type_fwd.h>

namespace casement {

/// The column for an Arrow field. A boolean or a nested value becomes its text, and so does what has
/// `misfit` its number or time type.
Column columnFor(const arrow::Field& field, bool misfit = false);
std::vector<Column> columnsFor(const arrow::Schema& schema, const Misfits& misfits);

/// The array as a chunk of the column's type, or a misfit. NaN and empty text become missing.
Result<Chunk> chunkFor(const std::shared_ptr<arrow::Array>& array, const Column& column);

/// The same for an array from a file, which may be damaged.
Result<Chunk> checkedChunkFor(const std::shared_ptr<arrow::Array>& array, const Column& column);

/// Checks and converts records that hold the wanted columns, and emits them.
Result<bool> emitRecords(const arrow::RecordBatch& records, const std::vector<Column>& columns,
                         const std::vector<bool>& wanted, const TypedFile::Emit& emit);
} // namespace casement
