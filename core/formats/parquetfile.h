#pragma once

#include "core/base/progress.h"
#include "core/formats/arrowbridge.h"
#include "core/source/stream.h"

namespace casement {

Result<BatchSource> openParquetFile(const FilePtr& file);
Status writeParquetFile(const Table& table, arrow::io::OutputStream& out, Progress& progress);

} // namespace casement
