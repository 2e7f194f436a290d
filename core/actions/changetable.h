#pragma once

#include "core/actions/reference.h"

namespace casement::actions {

/// Gives a table's next revision from the catalog as it is by then, and may set the outcome's notes.
using Revise = std::function<Result<TableEntry>(const CatalogState&, QStringList& notes)>;

/// Stores that revision as one step that can be undone.
Result<Outcome> changeTable(const Call& call, const QString& description, const Revise& revise);

/// The rows that an update or a deletion is for: those of the table's WHERE, and of `row`.
Parameter rowParameter();
Result<Referenced> rowsToChange(const CatalogState& state, const Call& call);

} // namespace casement::actions
