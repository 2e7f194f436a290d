#pragma once

#include "core/expr/lexer.h"

#include <span>

namespace casement::expr {

/// WHERE, or the DATA step's, which computed columns and updates use.
enum class Dialect : uint8_t { Where, DataStep };

/// The outcomes for which a comparison is true.
struct Relation {
    bool less = false;
    bool equal = false;
    bool greater = false;
    /// The colon modifier: only as much as the shorter text is compared.
    bool prefix = false;

    bool holds(int order) const { return order < 0 ? less : order == 0 ? equal : greater; }
    /// With the sides swapped.
    Relation reversed() const { return {greater, equal, less, prefix}; }
};

struct Syntax {
    enum class Kind : uint8_t {
        Constant,
        Name,
        Call,
        Not,
        And,
        Or,
        Add,
        Subtract,
        Multiply,
        Divide,
        Power,
        Least,
        Greatest,
        Concatenate,
        Compare, ///< A chain, with a relation between each two operands.
        In,      ///< The value, then constants and ranges, with one relation.
        Range,
        Between,
        Like, ///< The value, the pattern and perhaps the escape.
        Contains,
        SoundsLike,
        IsMissing
    };

    Kind kind = Kind::Constant;
    Span span;
    std::vector<Syntax> operands;
    QString name;
    Constant constant;
    std::vector<Relation> relations;
    int height = 1;
};

/// Operands with each range taken apart: first those that are no range, and then the two ends of each.
struct FlatOperands {
    std::vector<const Syntax*> parts;
    size_t ends = 0;

    explicit FlatOperands(std::span<const Syntax> operands)
    {
        for (const Syntax& operand : operands) {
            if (operand.kind != Syntax::Kind::Range) {
                parts.insert(parts.end() - static_cast<ptrdiff_t>(ends), &operand);
                continue;
            }
            parts.insert(parts.end(), {&operand.operands.front(), &operand.operands.back()});
            ends += 2;
        }
    }
};

struct Statement {
    enum class Kind : uint8_t {
        Assign,  ///< The expressions are the name and the value.
        Declare, ///< The same from LENGTH, with a missing value of the declared type.
        Branch   ///< A body for each condition, and perhaps one more for ELSE.
    };

    Kind kind;
    std::vector<Syntax> expressions;
    std::vector<std::vector<Statement>> bodies;
};

} // namespace casement::expr
