#pragma once

#include "core/import/selection.h"

namespace casement {

/// What every reader takes. It reads the chosen members as one table, or fails and leaves nothing.
struct ReadRequest {
    const MemberSelection& selection;
    const ImportOptions& options;
    /// Only the first rows are wanted, quickly, with the report's estimate and raw text.
    bool preview;
    Progress& progress;
};

/// What follows every reader. It takes notes on the WHERE, and then drops the columns that only that needed.
Status finishImport(Import& import, const ImportOptions& options);

} // namespace casement
