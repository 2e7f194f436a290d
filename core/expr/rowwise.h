#pragma once

#include "core/expr/node.h"

namespace casement::expr {

/// The arguments of a function for one row.
class Row {
public:
    Row(std::span<const Vector> arguments, size_t row) : m_arguments(arguments), m_row(row) {}

    size_t count() const { return m_arguments.size(); }
    bool isText(size_t index) const { return m_arguments[index].kind == Vector::Kind::Text; }
    Number number(size_t index) const { return m_arguments[index].number(m_row); }
    /// NaN if missing.
    double real(size_t index) const { return number(index).real; }
    double realOr(size_t index, double absent) const { return index < count() ? real(index) : absent; }
    /// Empty if the argument is absent.
    std::string_view text(size_t index) const
    {
        return index < count() ? m_arguments[index].text(m_row) : "";
    }
    bool isMissing(size_t index) const;

private:
    std::span<const Vector> m_arguments;
    size_t m_row;
};

using NumberRule = std::function<Number(const Row&)>;
/// Appends the row's text to the string, leaving what is there.
using TextRule = std::function<void(const Row&, std::string&)>;

// Nodes whose values a rule gives row by row.
Result<NodePtr> numberNode(ColumnType type, Operands operands, NumberRule rule);
Result<NodePtr> textNode(Operands operands, TextRule rule);
Result<NodePtr> testNode(Operands operands, std::function<bool(const Row&)> rule);

/// `whenTrue` for the rows where `condition` holds, and `otherwise` for the rest. Both are text, or neither.
Result<NodePtr> choiceNode(const NodePtr& condition, const NodePtr& whenTrue, const NodePtr& otherwise);

} // namespace casement::expr
