#include "core/database/operand.h"

#include "core/base/names.h"
#include "core/expr/binder.h"

#include <simdutf.h>

namespace casement::db {
namespace {

using expr::Syntax;
using Kind = Syntax::Kind;
using Maybe = std::optional<Operand>;
using enum ColumnType;

/// The sizes of a column's numbers with which arithmetic is left to a server.
constexpr int columnBits = 53;
/// Some servers fail where a double would overflow or underflow.
constexpr int mostBits = 1000;

bool readsColumn(const Syntax& syntax)
{
    return syntax.kind == Kind::Name || std::ranges::any_of(syntax.operands, readsColumn);
}

Maybe columnOf(const QString& name, const ServerTable& table)
{
    for (const SqlColumn& column : table.columns) {
        if (sameName(column.column.name, name) && column.comparable && column.column.type != Varbinary)
            return Operand{column.column.type, nullptr, column.value, column.guard,
                           column.doubt.isEmpty() ? QStringList() : QStringList{column.doubt}};
    }
    return std::nullopt;
}

/// In doubles, which give integers exactly while they are below 2^53.
Maybe arithmetic(Kind kind, const Operand& first, const Operand& second, const Database& database)
{
    const auto isUnfit = [](const Operand& operand) {
        return !isNumeric(operand.type) ||
               (operand.constant &&
                (operand.number().missing || !(std::abs(operand.number().real) < 0x1p53)));
    };
    if (isUnfit(first) || isUnfit(second))
        return std::nullopt;
    const Operand a = asReal(first, database);
    const Operand b = asReal(second, database);
    const bool sums = kind == Kind::Add || kind == Kind::Subtract;
    const char* const form = kind == Kind::Add        ? "(%1 + %2)"
                             : kind == Kind::Subtract ? "(%1 - %2)"
                             : kind == Kind::Multiply ? "(%1 * %2)"
                                                      : "(%1 / nullif(%2, 0))";
    Operand result{Double,
                   nullptr,
                   fill(form, a.value, b.value),
                   {},
                   a.doubts + b.doubts,
                   sums ? std::max(a.bits, b.bits) + 54 : a.bits + b.bits + 1};
    result.doubts.append(fill("abs(%1) >= %2", result.value, database.literal(0x1p53, Double)));
    return result.bits <= mostBits ? Maybe(result) : std::nullopt;
}

/// Beyond ASCII, every server has rules of its own.
Operand ofAscii(Operand text, const QString& value, const Database& database)
{
    text.doubts.append(fill("length(%1) <> length(%2)", database.bytes(text.value), text.value));
    text.value = value;
    return text;
}

Maybe call(const QString& name, std::span<const Operand> arguments, const Database& database)
{
    const auto isPlace = [](const Operand& operand) {
        return operand.constant && !operand.isText() && operand.number().exact &&
               operand.number().integer >= 1 && operand.number().integer < (1 << 30);
    };
    if (arguments.empty() || arguments[0].constant)
        return std::nullopt;
    const Operand& first = arguments[0];
    if (first.isText() && name == "substr" && arguments.size() == 3 && isPlace(arguments[1]) &&
        isPlace(arguments[2]))
        return ofAscii(first,
                       fill("substr(%1, %2, %3)", first.value, arguments[1].number().integer,
                            arguments[2].number().integer),
                       database);
    if (arguments.size() > 1)
        return std::nullopt;
    if (first.isText() && (name == "upcase" || name == "lowcase"))
        return ofAscii(first, fill(name == "upcase" ? "upper(%1)" : "lower(%1)", first.value), database);
    const QString day = isTimestamp(first.type) ? database.dayOf(first.value, first.type) : first.value;
    if (name == "datepart" && isTimestamp(first.type))
        return Operand{Date, nullptr, day};
    if (QStringList{"year", "month", "day"}.contains(name) && (first.type == Date || isTimestamp(first.type)))
        return Operand{Int64, nullptr, database.partOf(name, day)};
    return std::nullopt;
}

} // namespace

expr::Number Operand::number() const
{
    return constant->constant.value_or(expr::Vector::of(expr::Number())).number(0);
}

std::string_view Operand::text() const
{
    const std::optional<expr::Vector>& held = constant->constant;
    return held ? held->text(0) : std::string_view();
}

QString Operand::isMissing() const
{
    return guard.isEmpty() ? value + " IS NULL" : fill("(%1 IS NULL OR NOT (%2))", value, guard);
}

Maybe constantOf(const Syntax& syntax)
{
    if (readsColumn(syntax))
        return std::nullopt;
    const expr::NodePtr node = expr::bindSyntax(syntax, expr::Dialect::Where, {}).ValueOr(nullptr);
    if (!node || !node->constant)
        return std::nullopt;
    const Operand operand{node->type, node};
    const std::string_view text = operand.isText() ? operand.text() : std::string_view();
    return simdutf::validate_utf8(text.data(), text.size()) && text.find('\0') == text.npos ? Maybe(operand)
                                                                                            : std::nullopt;
}

Operand asReal(Operand number, const Database& database)
{
    if (number.constant) {
        const double real = number.number().real;
        return {Double, nullptr, database.literal(real, Double),
                {},     {},      real == 0 ? 0 : std::abs(std::ilogb(real)) + 1};
    }
    if (number.bits > 0)
        return number;
    const QString real =
        guarded(fill("CAST(%1 AS %2)", number.value, database.typeName(Double)), number.guard);
    const QString doubt = fill("(abs(%1) >= %2 OR (%1 <> 0 AND abs(%1) < %3))", real,
                               database.literal(std::ldexp(1, columnBits), Double),
                               database.literal(std::ldexp(1, -columnBits), Double));
    return {Double, nullptr, real, {}, {doubt}, columnBits};
}

Maybe operandOf(const Syntax& syntax, const ServerTable& table)
{
    if (syntax.kind == Kind::Name)
        return columnOf(syntax.name, table);
    if (!readsColumn(syntax))
        return constantOf(syntax);
    const bool calculates = syntax.kind == Kind::Add || syntax.kind == Kind::Subtract ||
                            syntax.kind == Kind::Multiply || syntax.kind == Kind::Divide;
    if (!calculates && syntax.kind != Kind::Call)
        return std::nullopt;
    std::vector<Operand> operands;
    for (const Syntax& part : syntax.operands) {
        const Maybe operand = operandOf(part, table);
        if (!operand)
            return std::nullopt;
        operands.push_back(*operand);
    }
    return calculates ? arithmetic(syntax.kind, operands[0], operands[1], *table.database)
                      : call(syntax.name.toLower(), operands, *table.database);
}

} // namespace casement::db
