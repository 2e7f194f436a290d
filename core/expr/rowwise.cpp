#include "core/expr/rowwise.h"

#include "core/table/textorder.h"

namespace casement::expr {

bool Row::isMissing(size_t index) const
{
    return isText(index) ? trimEnd(text(index)).empty() : m_arguments[index].missingAt(m_row) != 0;
}

Result<NodePtr> numberNode(ColumnType type, Operands operands, NumberRule rule)
{
    return kernelNode(type, std::move(operands),
                      [type, rule = std::move(rule)](std::span<const Vector> arguments) {
                          const size_t size = commonSize(arguments);
                          NumberCollector numbers(size, isWhole(type));
                          for (size_t row = 0; row < size; ++row)
                              numbers.add(rule({arguments, row}));
                          return numbers.finish();
                      });
}

Result<NodePtr> textNode(Operands operands, TextRule rule)
{
    return kernelNode(ColumnType::Varchar, std::move(operands),
                      [rule = std::move(rule)](std::span<const Vector> arguments) -> Result<Vector> {
                          TextCollector texts;
                          for (size_t row = 0, size = commonSize(arguments); row < size; ++row) {
                              rule({arguments, row}, texts.bytes());
                              if (texts.bytes().size() > INT32_MAX)
                                  return refuse("The computed texts of one batch exceed the limit of 2 GB.");
                              texts.endText();
                          }
                          return texts.finish();
                      });
}

Result<NodePtr> testNode(Operands operands, std::function<bool(const Row&)> rule)
{
    return kernelNode(
        ColumnType::Int64, std::move(operands), [rule = std::move(rule)](std::span<const Vector> arguments) {
            return truthsOf(commonSize(arguments), [&](size_t row) { return rule({arguments, row}); });
        });
}

Result<NodePtr> choiceNode(const NodePtr& condition, const NodePtr& whenTrue, const NodePtr& otherwise)
{
    const Operands operands{condition, whenTrue, otherwise};
    const auto chosen = [](const Row& row) { return row.number(0).isTrue() ? 1 : 2; };
    if (whenTrue->isText())
        return textNode(operands, [=](const Row& row, std::string& out) { out += row.text(chosen(row)); });
    return numberNode(commonType(std::span(operands).subspan(1)), operands,
                      [=](const Row& row) { return row.number(chosen(row)); });
}

} // namespace casement::expr
