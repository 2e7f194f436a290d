#include "core/expr/comparison.h"

#include "core/expr/rowwise.h"
#include "core/table/textorder.h"

#include <unordered_set>

namespace casement::expr {
namespace {

bool textsRelate(std::string_view a, std::string_view b, const Relation& relation)
{
    if (relation.prefix) {
        const size_t length = std::max<size_t>(1, std::min(a.size(), b.size()));
        return relation.holds(compareTexts(a.substr(0, length), b.substr(0, length)));
    }
    if (relation.less == relation.greater)
        return (trimEnd(a) == trimEnd(b)) == relation.equal;
    return relation.holds(compareTexts(a, b));
}

/// Compares as if nothing were missing, in loops with no branches.
template <typename T>
void compareAlike(const Vector& a, const Vector& b, const Relation relation, std::span<uint8_t> out)
{
    const T* const left = a.as<T>();
    const T* const right = b.as<T>();
    const auto holds = [=](T x, T y) {
        return ((x < y) & relation.less) | ((x == y) & relation.equal) | ((x > y) & relation.greater);
    };
    if (b.size == 1)
        std::transform(left, left + out.size(), out.begin(), [=, y = *right](T x) { return holds(x, y); });
    else
        std::transform(left, left + out.size(), right, out.begin(), holds);
}

bool isExactAsReal(const Vector& numbers)
{
    return numbers.kind != Vector::Kind::Integer ||
           std::all_of(numbers.as<int64_t>(), numbers.as<int64_t>() + numbers.size, fitsDouble);
}

Vector compare(const Vector& a, const Vector& b, const Relation& relation)
{
    if (a.size < b.size)
        return compare(b, a, relation.reversed());
    if (a.kind == Vector::Kind::Text)
        return truthsOf(a.size, [&](size_t row) { return textsRelate(a.text(row), b.text(row), relation); });

    const auto slowly = [&](size_t row) {
        return relation.holds(compareNumbers(a.number(row), b.number(row)));
    };
    const bool whole = a.kind != Vector::Kind::Real && b.kind != Vector::Kind::Real;
    if (!whole && !(isExactAsReal(a) && isExactAsReal(b)))
        return truthsOf(a.size, slowly);

    Vector result{Vector::Kind::Truth, a.size};
    const std::span<uint8_t> out(result.allocate<uint8_t>(), a.size);
    if (whole)
        compareAlike<int64_t>(asIntegers(a), asIntegers(b), relation, out);
    else
        compareAlike<double>(asReals(a), asReals(b), relation, out);
    for (size_t row = 0; (a.missing || b.missing) && row < a.size; ++row) {
        if (a.missingAt(row) || b.missingAt(row))
            out[row] = slowly(row) ? 1 : 0;
    }
    return result;
}

Vector compareChain(std::span<const Vector> values, std::span<const Relation> relations)
{
    Vector all = compare(values[0], values[1], relations[0]);
    for (size_t link = 1; link < relations.size(); ++link) {
        const Vector next = compare(values[link], values[link + 1], relations[link]);
        all = truthsOf(std::max(all.size, next.size), [&](size_t row) {
            return all.as<uint8_t>()[all.at(row)] & next.as<uint8_t>()[next.at(row)];
        });
    }
    return all;
}

Result<NodePtr> textMembership(const NodePtr& value, const std::vector<Vector>& constants,
                               const Relation& relation)
{
    if (relation.prefix) {
        return testNode({value}, [=](const Row& row) {
            return std::ranges::any_of(constants, [&](const Vector& each) {
                return textsRelate(row.text(0), each.text(0), relation);
            });
        });
    }
    std::unordered_set<std::string_view> texts;
    for (const Vector& constant : constants)
        texts.insert(trimEnd(constant.text(0)));
    return testNode({value}, [texts = std::move(texts), owners = constants](const Row& row) {
        return texts.contains(trimEnd(row.text(0)));
    });
}

} // namespace

Result<NodePtr> comparisonNode(Operands operands, std::vector<Relation> relations)
{
    return kernelNode(ColumnType::Int64, std::move(operands),
                      [relations = std::move(relations)](std::span<const Vector> values) {
                          return compareChain(values, relations);
                      });
}

Result<NodePtr> betweenNode(Operands operands)
{
    return testNode(std::move(operands), [](const Row& row) {
        const auto against = [&](size_t bound) {
            return row.isText(0) ? compareTexts(row.text(0), row.text(bound))
                                 : compareNumbers(row.number(0), row.number(bound));
        };
        return against(1) * against(2) <= 0;
    });
}

Result<NodePtr> membershipNode(const NodePtr& value, const std::vector<Vector>& constants,
                               std::vector<WholeRange> ranges, const Relation& relation)
{
    if (value->isText())
        return textMembership(value, constants, relation);
    static constexpr auto before = [](const Number& a, const Number& b) { return compareNumbers(a, b) < 0; };
    std::vector<Number> numbers;
    std::ranges::transform(constants, std::back_inserter(numbers),
                           [](const Vector& each) { return each.number(0); });
    std::ranges::sort(numbers, before);
    return testNode({value}, [numbers = std::move(numbers), ranges = std::move(ranges)](const Row& row) {
        const Number number = row.number(0);
        const auto holds = [&](const WholeRange& range) {
            return number.real == std::floor(number.real) &&
                   compareNumbers(number, range.first) * compareNumbers(number, range.second) <= 0;
        };
        return std::ranges::binary_search(numbers, number, before) || std::ranges::any_of(ranges, holds);
    });
}

} // namespace casement::expr
