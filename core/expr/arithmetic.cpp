#include "core/expr/arithmetic.h"

#include "core/expr/rowwise.h"

#include <QtNumeric>

namespace casement::expr {
namespace {

using Kind = Syntax::Kind;

ColumnType resultType(Kind operation, const Node& left, const Node& right)
{
    if (operation == Kind::Divide || operation == Kind::Power)
        return ColumnType::Double;
    const auto shifts = [](const Node& point, const Node& step) {
        return isTimestamp(point.type) ? isNumeric(step.type) || step.type == ColumnType::Time
                                       : point.type == ColumnType::Date && step.type == ColumnType::Int64;
    };
    if (operation != Kind::Multiply && shifts(left, right))
        return left.type;
    if (operation == Kind::Add && shifts(right, left))
        return right.type;
    return left.isWhole() && right.isWhole() ? ColumnType::Int64 : ColumnType::Double;
}

template <typename Operation>
Vector onReals(const Vector& leftNumbers, const Vector& rightNumbers, Operation operation)
{
    const Vector left = asReals(leftNumbers);
    const Vector right = asReals(rightNumbers);
    Vector result{Vector::Kind::Real, std::max(left.size, right.size)};
    auto* const out = result.allocate<double>();
    MissingCode* const missing = result.allocateMissing();
    for (size_t row = 0; row < result.size; ++row) {
        out[row] = operation(left.as<double>()[left.at(row)], right.as<double>()[right.at(row)]);
        missing[row] =
            left.missingAt(row) || right.missingAt(row) || !std::isfinite(out[row]) ? plainMissing : 0;
    }
    return result;
}

template <typename Exact, typename Rounded>
Result<Vector> onNumbers(std::span<const Vector> operands, bool whole, Exact overflows, Rounded rounded)
{
    if (!whole)
        return onReals(operands[0], operands[1], rounded);
    const size_t size = commonSize(operands);
    NumberCollector numbers(size, true);
    for (size_t row = 0; row < size; ++row) {
        const Number left = operands[0].number(row);
        const Number right = operands[1].number(row);
        int64_t result = 0;
        const bool exact = left.exact && right.exact && !overflows(left.integer, right.integer, &result);
        numbers.add(exact ? Number::ofInteger(result) : Number::ofReal(rounded(left.real, right.real)));
    }
    return numbers.finish();
}

Result<Vector> calculate(Kind operation, bool whole, std::span<const Vector> operands)
{
    switch (operation) {
    case Kind::Add:
        return onNumbers(operands, whole, [](auto... each) { return qAddOverflow(each...); }, std::plus());
    case Kind::Subtract:
        return onNumbers(operands, whole, [](auto... each) { return qSubOverflow(each...); }, std::minus());
    case Kind::Multiply:
        return onNumbers(
            operands, whole, [](auto... each) { return qMulOverflow(each...); }, std::multiplies());
    case Kind::Divide: return onReals(operands[0], operands[1], std::divides());
    default:
        return onReals(operands[0], operands[1],
                       [](double base, double power) { return std::pow(base, power); });
    }
}

/// Stops evaluating operands once every row has the `deciding` value.
Result<Vector> combine(const Operands& operands, Frame& frame, uint8_t deciding)
{
    Vector result{Vector::Kind::Truth, static_cast<size_t>(frame.batch.rows)};
    const std::span<uint8_t> out(result.allocate<uint8_t>(), result.size);
    const uint8_t open = 1 - deciding;
    std::ranges::fill(out, open);
    for (const NodePtr& operand : operands) {
        ARROW_ASSIGN_OR_RAISE(const Vector truths, operand->evaluate(frame).Map(asTruths));
        const auto* const in = truths.as<uint8_t>();
        if (truths.size == 1 && *in == deciding)
            std::ranges::fill(out, deciding);
        else if (truths.size > 1 && deciding == 1)
            std::ranges::transform(out, std::span(in, out.size()), out.begin(), std::bit_or());
        else if (truths.size > 1)
            std::ranges::transform(out, std::span(in, out.size()), out.begin(), std::bit_and());
        if (std::ranges::find(out, open) == out.end())
            break;
    }
    return result;
}

} // namespace

Result<NodePtr> arithmeticNode(Kind operation, const NodePtr& left, const NodePtr& right)
{
    const Operands operands{left, right};
    if (operation == Kind::Least || operation == Kind::Greatest) {
        return numberNode(commonType(operands), operands, [operation](const Row& row) {
            return row.number(
                (compareNumbers(row.number(0), row.number(1)) < 0) == (operation == Kind::Least) ? 0 : 1);
        });
    }
    const bool whole = left->isWhole() && right->isWhole();
    return kernelNode(resultType(operation, *left, *right), operands,
                      [=](std::span<const Vector> values) { return calculate(operation, whole, values); });
}

Result<NodePtr> logicNode(Kind operation, Operands operands)
{
    if (operation == Kind::Not) {
        return kernelNode(ColumnType::Int64, std::move(operands), [](std::span<const Vector> values) {
            const Vector truths = asTruths(values.front());
            return truthsOf(truths.size, [in = truths.as<uint8_t>()](size_t row) { return in[row] == 0; });
        });
    }
    return lazyNode(ColumnType::Int64, std::move(operands), [operation](const Operands& nodes, Frame& frame) {
        return combine(nodes, frame, operation == Kind::Or ? 1 : 0);
    });
}

} // namespace casement::expr
