#pragma once

#include "core/expr/syntax.h"

namespace casement::expr {

/// Assignments, IF/THEN/ELSE, DO/END and LENGTH, each ended by a semicolon.
Result<std::vector<Statement>> parseProgram(const QString& text);

} // namespace casement::expr
