#include "core/expr/conversion.h"

#include "core/expr/rowwise.h"
#include "core/table/format.h"
#include "core/table/literal.h"

namespace casement::expr {

Result<NodePtr> asNumber(const NodePtr& node, Dialect dialect)
{
    if (!node->isText())
        return node;
    if (node->untyped)
        return untypedNode(false);
    if (dialect == Dialect::Where)
        return refuse("This is text, where a number is needed. input(text, best.) converts.");
    return numberNode(ColumnType::Double, {node}, [](const Row& row) {
        const std::optional<Literal> literal = parseAs(ColumnType::Double, row.text(0), {});
        return literal ? Number::ofReal(literal->real) : Number();
    });
}

Result<NodePtr> asText(const NodePtr& node, Dialect dialect)
{
    if (node->isText())
        return node;
    if (node->untyped)
        return untypedNode(true);
    if (dialect == Dialect::Where)
        return refuse("This is a number, where text is needed. Put it in quotes, or convert it with put().");
    return textNode({node}, [](const Row& row, std::string& out) {
        const Number number = row.number(0);
        if (number.missing)
            out += spellMissing(number.missing);
        else if (number.exact)
            out += spell(number.integer, ColumnType::Int64);
        else
            out += formatValue(number.real, ColumnType::Double, {}, Rounding::Never).toStdString();
    });
}

Result<NodePtr> asNumberLike(const NodePtr& node, ColumnType type, Dialect dialect)
{
    if (isNumeric(type) || !node->isText() || !node->constant)
        return asNumber(node, dialect);
    const std::string_view text = trimBlanks(node->constant->text(0));
    if (text.empty())
        return untypedNode(false);
    return temporalConstant(text, type).Map(constantNode);
}

Result<NodePtr> asDay(const NodePtr& node, Dialect dialect)
{
    if (!isTimestamp(node->type))
        return asNumberLike(node, ColumnType::Date, dialect);
    return numberNode(ColumnType::Date, {node}, [](const Row& row) {
        return Number::ofWhole(std::floor(row.real(0) / secondsPerDay));
    });
}

Result<NodePtr> asMoment(const NodePtr& node, Dialect dialect)
{
    if (node->type != ColumnType::Date)
        return asNumberLike(node, ColumnType::DateTime, dialect);
    return numberNode(ColumnType::DateTime, {node},
                      [](const Row& row) { return Number::ofReal(row.real(0) * secondsPerDay); });
}

} // namespace casement::expr
