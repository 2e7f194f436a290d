#pragma once

#include "core/actions/action.h"
#include "core/table/stack.h"

namespace casement::actions {

/// What table.append would do.
struct AppendPlan {
    EntryPtr target;
    /// With only the rows that pass the WHERE.
    TableEntry source;
    /// Set if the target's server can select those rows itself. Then `source` has only their columns.
    std::shared_ptr<const db::ServerTable> sourceOnServer;
    /// With those that do not, if the source is on this computer.
    int64_t rowsRead = 0;
    /// `source` has only its first rows, or none.
    bool isSample = false;
    /// Of a sample, how many rows pass in all, or -1.
    int64_t rowsPassing = -1;
    /// Of all columns, also those that will be left out.
    std::vector<ColumnMatch> matches;
    /// The names of the source's files that the target already has rows from.
    QStringList repeated;
    QStringList notes;
};

enum class Reading { Whole, SampleIfDistant };

Result<AppendPlan> planAppend(const CatalogState& state, const Call& call, Reading reading = Reading::Whole);

} // namespace casement::actions
