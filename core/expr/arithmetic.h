#pragma once

#include "core/expr/node.h"
#include "core/expr/syntax.h"

namespace casement::expr {

/// + - * / ** MIN or MAX of two numbers. Integers stay exact under + - and *.
Result<NodePtr> arithmeticNode(Syntax::Kind operation, const NodePtr& left, const NodePtr& right);

/// AND, OR or NOT.
Result<NodePtr> logicNode(Syntax::Kind operation, Operands operands);

} // namespace casement::expr
