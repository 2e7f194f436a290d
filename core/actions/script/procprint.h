#pragma once

#include "core/actions/action.h"
#include "core/actions/script/dataset.h"

namespace casement {

/// Reads the rest of a PROC PRINT and its statements, as a fetch.
Result<Action> readProcPrint(ScriptCursor& cursor, const Librefs& librefs);

} // namespace casement
