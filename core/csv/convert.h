#pragma once

#include "core/csv/draft.h"

namespace casement::csv {

class RowFilter;

/// Reads every member into the draft, through the filter if there is one. The result has a status for each
/// member.
std::vector<Status> convertAll(Draft& draft, const RowFilter* filter, Progress& progress);

/// After settle(): reads again, as far as needed, the pieces that cannot be widened to their column's type.
/// That is how text gets back the spelling of cells that were first taken for numbers.
Status reconvertStale(Draft& draft, Progress& progress);

} // namespace casement::csv
