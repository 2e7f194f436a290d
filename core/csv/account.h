#pragma once

#include "core/csv/draft.h"
#include "core/import/selection.h"

namespace casement::csv {

/// What became of every line of a finished draft.
std::shared_ptr<ImportReport> reportOn(Draft& draft, const MemberSelection& selection);

/// For a draft that maxRows cut short: from the bytes a row took, and how much text the first member's first
/// megabytes hold.
Result<int64_t> estimateRows(Draft& draft, int64_t rowsRead);

} // namespace casement::csv
