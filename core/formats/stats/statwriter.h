#pragma once

#include "core/base/progress.h"
#include "core/formats/stats/dialects.h"

#include <arrow/io/type_fwd.h>

namespace casement {

/// As a SAS transport, Stata or SPSS file. A name that the format forbids is mended, and becomes the label if
/// there is none.
Status writeStatFile(const Table& table, Package package, const QString& name, arrow::io::OutputStream& out,
                     Progress& progress);

} // namespace casement
