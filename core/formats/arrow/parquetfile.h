#pragma once

#include "core/formats/typedfile.h"

#include <arrow/io/type_fwd.h>

namespace casement {

Result<TypedFile> openParquetFile(const OpenRequest& request);
Status writeParquetFile(const Table& table, arrow::io::OutputStream& out, Progress& progress);

} // namespace casement
