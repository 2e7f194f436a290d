#pragma once

#include "core/base/result.h"

#include <arrow/type_fwd.h>

namespace casement {

/// One element as JSON, in the spelling that Arrow reads back.
Status appendJson(const arrow::Array& array, int64_t row, std::string& out);

} // namespace casement
