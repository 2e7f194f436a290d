#pragma once

#include "core/actions/action.h"
#include "core/query/join.h"

namespace casement::actions {

/// What table.join would match.
Result<Join> planJoin(const Call& call);

} // namespace casement::actions
