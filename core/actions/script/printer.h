#pragma once

#include "core/actions/action.h"

namespace casement {

/// The statement that a ScriptReader reads back as the same action.
QString printAction(const Action& action);

} // namespace casement
