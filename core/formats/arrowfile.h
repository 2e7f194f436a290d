#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

#include <arrow/io/type_fwd.h>

namespace casement {

/// Writes the Arrow IPC file format.
Status writeArrowFile(const Table& table, arrow::io::OutputStream& out, Progress& progress);

} // namespace casement
