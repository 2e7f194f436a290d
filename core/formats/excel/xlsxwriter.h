#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

#include <arrow/io/type_fwd.h>

namespace casement {

/// One sheet. Text is always a string, never a formula, and so is a value that Excel would change.
Status writeXlsxFile(const Table& table, const QString& sheetName, arrow::io::OutputStream& out,
                     Progress& progress);

} // namespace casement
