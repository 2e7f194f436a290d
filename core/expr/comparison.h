#pragma once

#include "core/expr/node.h"
#include "core/expr/syntax.h"

namespace casement::expr {

// The operands of each are all text or all numbers.

/// a < b <= c holds if each neighbouring pair does.
Result<NodePtr> comparisonNode(Operands operands, std::vector<Relation> relations);

/// The value and its two bounds, in either order.
Result<NodePtr> betweenNode(Operands operands);

using WholeRange = std::pair<Number, Number>;
Result<NodePtr> membershipNode(const NodePtr& value, const std::vector<Vector>& constants,
                               std::vector<WholeRange> ranges, const Relation& relation);

} // namespace casement::expr
