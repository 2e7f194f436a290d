#include "core/table/literal.h"

#include <algorithm>
#include <cmath>

namespace casement {
namespace {

std::optional<Literal> asNumber(ColumnType type, Literal literal)
{
    if (literal.type == ColumnType::Int64) {
        if (type == ColumnType::Double && !fitsDouble(literal.integer))
            return std::nullopt;
        literal.real = static_cast<double>(literal.integer);
    } else if (type == ColumnType::Int64) {
        if (literal.real != std::trunc(literal.real) || std::abs(literal.real) >= 0x1p53)
            return std::nullopt;
        literal.integer = static_cast<int64_t>(literal.real);
    }
    literal.type = type;
    return literal;
}

std::optional<Literal> asTemporal(ColumnType type, Literal literal)
{
    if (literal.type == ColumnType::Date && isTimestamp(type))
        literal.integer *= microsPerDay;
    else if (literal.type == ColumnType::DateTime && type == ColumnType::Date &&
             literal.integer % microsPerDay == 0)
        literal.integer /= microsPerDay;
    else if (literal.type != type && !(isTimestamp(literal.type) && isTimestamp(type)))
        return std::nullopt;
    literal.type = type;
    return literal;
}

} // namespace

std::optional<Literal> parseLiteral(std::string_view text, const Notation& notation)
{
    if (const auto number = parseNumber(text, notation))
        return number;
    return parseTemporal(text, notation);
}

std::optional<Literal> parseAs(ColumnType type, std::string_view text, Notation notation)
{
    text = trimBlanks(text);
    notation.lenient = true;
    notation.dottedTimes = type == ColumnType::Time;
    const auto literal = isNumeric(type) ? parseNumber(text, notation) : parseTemporal(text, notation);
    if (!literal)
        return std::nullopt;
    return isNumeric(type) ? asNumber(type, *literal) : asTemporal(type, *literal);
}

bool isMissingWord(std::string_view text)
{
    constexpr std::string_view words[] = {"", ".", "NA", "N/A", "NULL", "#N/A", "NaN", "\\N"};
    return text.size() <= 4 &&
           std::ranges::any_of(words, [&](std::string_view word) { return equalsIgnoringCase(word, text); });
}

bool equalsIgnoringCase(std::string_view a, std::string_view b)
{
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

} // namespace casement
