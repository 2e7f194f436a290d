#pragma once

#include "core/csv/draft.h"

namespace casement::csv {

/// Makes the table from a settled draft with no stale pieces: a batch for each block.
Result<TablePtr> assemble(Draft& draft);

} // namespace casement::csv
