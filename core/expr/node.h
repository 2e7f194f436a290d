#pragma once

#include "core/expr/lexer.h"
#include "core/expr/vector.h"
#include "core/table/table.h"

#include <functional>

namespace casement::expr {

/// What one evaluation reads: a batch, and the values that a program has computed for it so far.
struct Frame {
    const Batch& batch;
    std::vector<Vector> slots;
};

struct Node;
using NodePtr = std::shared_ptr<const Node>;
using Operands = std::vector<NodePtr>;

/// A typed expression, ready to evaluate on any thread.
struct Node {
    static constexpr int several = -1;

    /// Every type but Varchar is a number. Dates and times are SAS's numbers.
    ColumnType type = ColumnType::Int64;
    /// Always missing, and so fit to be of any type.
    bool untyped = false;
    std::optional<Vector> constant;
    /// The one text column that it depends on, which allows evaluating once for each distinct value.
    int soleTextColumn = several;
    std::function<Result<Vector>(Frame&)> evaluate;

    bool isText() const { return type == ColumnType::Varchar; }
    bool isWhole() const { return expr::isWhole(type); }
};

NodePtr constantNode(const Constant& constant);
NodePtr untypedNode(bool asText);
NodePtr columnNode(int column, ColumnType type);
NodePtr slotNode(size_t slot, ColumnType type);

/// For an operation that evaluates its operands itself. Folds constants.
Result<NodePtr> lazyNode(ColumnType type, Operands operands,
                         std::function<Result<Vector>(const Operands&, Frame&)> run);

using Kernel = std::function<Result<Vector>(std::span<const Vector>)>;
Result<NodePtr> kernelNode(ColumnType type, Operands operands, Kernel kernel);

/// To be called on a whole expression. Its parts have been seen to by lazyNode().
NodePtr oncePerDistinctText(const NodePtr& node);

/// The type that holds the values of all these numbers, or of these texts.
ColumnType commonType(std::span<const NodePtr> nodes);

} // namespace casement::expr
