#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

#include <functional>

namespace casement::csv {

/// Writes UTF-8 with commas and LF, so that every row and every value's text comes back. `encode`, which
/// runs on all cores, may turn each stretch of text into something else before `write` gets them in order.
Status writeTable(const Table& table, const std::function<void(std::string&)>& encode,
                  const std::function<Status(std::string_view)>& write, Progress& progress);

} // namespace casement::csv
