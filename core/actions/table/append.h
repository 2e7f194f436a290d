#pragma once

#include "core/actions/action.h"
#include "core/table/stack.h"

namespace casement::actions {

/// What table.append would do.
struct AppendPlan {
    EntryPtr target;
    /// With only the rows that pass the WHERE.
    TableEntry source;
    /// With those that do not.
    int64_t rowsRead = 0;
    /// Of all columns, also those that will be left out.
    std::vector<ColumnMatch> matches;
    /// The names of the source's files that the target already has rows from.
    QStringList repeated;
    QStringList notes;
};

Result<AppendPlan> planAppend(const CatalogState& state, const Call& call);

} // namespace casement::actions
