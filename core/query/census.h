#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

namespace casement {

struct Census {
    /// Each kind of missing value counts as one.
    int64_t distinct = 0;
    int64_t missing = 0;
};

/// Much less work than forming the groups.
Result<Census> censusOf(const TablePtr& table, int column, Progress& progress);

} // namespace casement
