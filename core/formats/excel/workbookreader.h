#pragma once

#include "core/import/reader.h"

namespace casement {

/// Reads one sheet of each workbook, through the reader of delimited text.
Result<Import> readWorkbooks(const ReadRequest& request);

} // namespace casement
