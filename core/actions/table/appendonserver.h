#pragma once

#include "core/actions/table/append.h"

namespace casement::actions {

/// The source's rows as the target's own server can select them, or null if they must pass through here.
Result<std::shared_ptr<const db::ServerTable>> sourceOnSameServer(const CatalogState& state, const Call& call,
                                                                  const db::ServerTable& target);

/// For a target that is open in place. The outcome's note tells how many rows there were.
Result<Outcome> appendOnServer(const AppendPlan& plan, const Call& call);

} // namespace casement::actions
