#pragma once

#include "core/actions/action.h"

namespace casement::actions {

Parameters caslibParameters();

/// Sets what the arguments of table.addCaslib or table.alterCaslib give, and leaves the rest.
Status configure(Caslib& caslib, const Arguments& arguments);

} // namespace casement::actions
