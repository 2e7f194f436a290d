#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

#include <arrow/io/type_fwd.h>

namespace casement {

Status writeParquetFile(const Table& table, arrow::io::OutputStream& out, Progress& progress);

} // namespace casement
