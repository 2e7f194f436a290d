#pragma once

#include "core/expr/node.h"

namespace casement::expr {

// Tests of one text against another.

/// The value, the pattern, and perhaps the escape character.
Result<NodePtr> likeNode(Operands operands);
Result<NodePtr> containsNode(Operands operands);
Result<NodePtr> soundsLikeNode(Operands operands);

/// As in SAS, neither padded nor cut to four characters.
std::string soundex(std::string_view text);

} // namespace casement::expr
