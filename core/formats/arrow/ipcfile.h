#pragma once

#include "core/formats/typedfile.h"

#include <arrow/io/type_fwd.h>

namespace casement {

Result<TypedFile> openArrowFile(const OpenRequest& request);
Status writeArrowFile(const Table& table, arrow::io::OutputStream& out, Progress& progress);

// A promoted table's segment is an Arrow file whose arrays are the table's chunks.
Status writeSegmentFile(const Table& table, arrow::io::OutputStream& out, Progress& progress);
Result<TablePtr> mapSegmentFile(const QString& path);

} // namespace casement
