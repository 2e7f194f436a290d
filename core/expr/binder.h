#pragma once

#include "core/expr/node.h"
#include "core/expr/syntax.h"

namespace casement::expr {

/// Gives the node for a column or a variable.
using Resolver = std::function<Result<NodePtr>(const QString& name)>;

/// Checks names and types, and builds what evaluates the expression.
Result<NodePtr> bindSyntax(const Syntax& syntax, Dialect dialect, const Resolver& resolve);

} // namespace casement::expr
