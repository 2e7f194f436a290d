#pragma once

#include "core/import/selection.h"

namespace casement {

struct ReadRequest {
    const MemberSelection& selection;
    const ImportOptions& options;
    /// Only the first rows are wanted, quickly, with the report's estimate and raw text.
    bool preview;
    Progress& progress;
};

/// What each file type implements.
class Reader {
public:
    virtual ~Reader() = default;

    /// Reads the chosen members as one table, or fails and leaves nothing.
    virtual Result<Import> read(const ReadRequest& request) const = 0;
};

} // namespace casement
