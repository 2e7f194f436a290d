#pragma once

#include "core/csv/layout.h"
#include "core/import/options.h"

namespace casement::csv {

/// Finds what the options leave open by reading `text` each possible way, and taking the one that gives
/// the most even rows and the cleanest cells.
Dialect sniffDialect(std::string_view text, const ImportOptions& options);

} // namespace casement::csv
