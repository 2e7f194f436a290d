#pragma once

#include "core/table/column.h"

#include <arrow/type_fwd.h>

namespace casement {

// A column's label, format and value labels travel as its field's metadata.

/// Null if there is nothing to say.
std::shared_ptr<arrow::KeyValueMetadata> metadataOf(const Column& column);
void readMetadata(const arrow::KeyValueMetadata* metadata, Column& column);

/// For Column::originalType.
QByteArray packType(const std::shared_ptr<arrow::DataType>& type);
/// Null if it is no type.
std::shared_ptr<arrow::DataType> unpackType(const QByteArray& packed);

} // namespace casement
