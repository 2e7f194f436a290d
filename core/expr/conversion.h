#pragma once

#include "core/expr/node.h"
#include "core/expr/syntax.h"

namespace casement::expr {

// WHERE refuses to mix text and numbers. The DATA step converts.
Result<NodePtr> asNumber(const NodePtr& node, Dialect dialect);
Result<NodePtr> asText(const NodePtr& node, Dialect dialect);

/// A number, where a constant text such as '2024-01-31' counts as one of `type` if that is a date or time.
Result<NodePtr> asNumberLike(const NodePtr& node, ColumnType type, Dialect dialect);

/// A number as a date, or as a datetime. Since columns have types, one of the other kind is converted.
Result<NodePtr> asDay(const NodePtr& node, Dialect dialect);
Result<NodePtr> asMoment(const NodePtr& node, Dialect dialect);

} // namespace casement::expr
