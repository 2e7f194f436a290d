#pragma once

#include "core/base/progress.h"
#include "core/formats/arrowbridge.h"
#include "core/source/stream.h"

#include <arrow/io/type_fwd.h>

namespace casement {

Result<BatchSource> openArrowFile(const FilePtr& file);

/// Writes the Arrow IPC file format.
Status writeArrowFile(const Table& table, arrow::io::OutputStream& out, Progress& progress);

} // namespace casement
