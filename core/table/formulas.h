#pragma once

#include "core/table/table.h"

namespace casement {

/// Whether a spreadsheet would run the text, if it were typed or read from a CSV.
bool looksLikeFormula(std::string_view text);

/// The first column whose name or texts do, or -1.
int columnWithFormulas(const Table& table);

} // namespace casement
