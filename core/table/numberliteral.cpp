#include "core/table/currency.h"
#include "core/table/literal.h"

#include <fast_float/fast_float.h>

#include <charconv>
#include <limits>

namespace casement {
namespace {

constexpr std::string_view noBreakSpace = "\u00a0";
constexpr std::string_view narrowSpace = "\u202f";
constexpr size_t longestNumber = 400;

bool takeFront(std::string_view& text, std::string_view part)
{
    if (!text.starts_with(part))
        return false;
    text.remove_prefix(part.size());
    return true;
}

bool takeBack(std::string_view& text, std::string_view part)
{
    if (!text.ends_with(part))
        return false;
    text.remove_suffix(part.size());
    return true;
}

std::string_view takeDigits(std::string_view& text)
{
    size_t count = 0;
    while (count < text.size() && isDigit(text[count]))
        ++count;
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

/// What may surround the digits.
struct Trimmings {
    bool negative = false;
    bool plus = false;
    /// (12.50) or 12.50-.
    bool accountantsMinus = false;
    uint8_t currency = 0;
};

void takeSign(std::string_view& text, Trimmings& trimmings)
{
    if (trimmings.negative || trimmings.plus)
        return;
    trimmings.negative = takeFront(text, "-") || takeFront(text, "−");
    trimmings.plus = !trimmings.negative && takeFront(text, "+");
}

uint8_t takeCurrency(std::string_view& text)
{
    for (size_t index = 0; index < currencies.size(); ++index) {
        const auto take = text.starts_with(currencies[index].sign) ? takeFront : takeBack;
        if (!take(text, currencies[index].sign))
            continue;
        while (take(text, " ") || take(text, noBreakSpace) || take(text, narrowSpace)) {
        }
        return static_cast<uint8_t>(index + 1);
    }
    return 0;
}

Trimmings takeTrimmings(std::string_view& text)
{
    Trimmings trimmings;
    if (isDigit(text.front()) && isDigit(text.back()))
        return trimmings;
    takeSign(text, trimmings);
    trimmings.currency = takeCurrency(text);
    if (!trimmings.negative && !trimmings.plus) {
        const bool bracketed = text.starts_with('(') && takeBack(text, ")") && takeFront(text, "(");
        trimmings.negative = trimmings.accountantsMinus = bracketed || takeBack(text, "-");
    }
    if (trimmings.currency == 0)
        trimmings.currency = takeCurrency(text);
    takeSign(text, trimmings);
    return trimmings;
}

/// A number rewritten as C spells it.
class PlainNumber {
public:
    void append(std::string_view part)
    {
        part.copy(m_text + m_size, part.size());
        m_size += part.size();
    }
    const char* begin() const { return m_text; }
    const char* end() const { return m_text + m_size; }

private:
    char m_text[longestNumber + 1];
    size_t m_size = 0;
};

std::string_view groupSeparatorAt(std::string_view text, char decimalMark)
{
    const std::string_view otherMark = decimalMark == '.' ? "," : ".";
    for (const std::string_view separator : {otherMark, std::string_view(" "), noBreakSpace, narrowSpace,
                                             std::string_view("'"), std::string_view("’")}) {
        if (text.starts_with(separator))
            return separator;
    }
    return {};
}

/// Takes the groups after the first, of three digits each or, as in India, of two before the last.
bool takeGroups(std::string_view& text, std::string_view first, std::string_view separator,
                PlainNumber& plain, Literal& literal)
{
    if (first.empty() || first.size() > 3 || first.front() == '0')
        return false;
    bool western = true;
    bool indian = separator == "," && first.size() <= 2;
    bool octets = separator == "." && (first.size() < 3 || first <= "255");
    int groups = 1;
    for (; takeFront(text, separator); ++groups) {
        const std::string_view group = takeDigits(text);
        western = western && group.size() == 3;
        indian = indian && group.size() == (text.starts_with(separator) ? 2 : 3);
        octets = octets && group <= "255";
        plain.append(group);
    }
    literal.dependsOnNotation = separator == "," || separator == ".";
    literal.doubtful = octets && groups == 4 && text.empty();
    return western || indian;
}

std::optional<Literal> infinity(std::string_view text, const Trimmings& trimmings)
{
    if (!equalsIgnoringCase(text, "inf") && !equalsIgnoringCase(text, "infinity"))
        return std::nullopt;
    const double value = std::numeric_limits<double>::infinity();
    return Literal{.type = ColumnType::Double, .real = trimmings.negative ? -value : value, .doubtful = true};
}

} // namespace

std::optional<Literal> parseNumber(std::string_view text, const Notation& notation)
{
    if (text.empty() || text.size() > longestNumber)
        return std::nullopt;
    const Trimmings trimmings = takeTrimmings(text);
    if (text.empty() || (!isDigit(text.front()) && text.front() != notation.decimalMark))
        return infinity(text, trimmings);

    Literal literal{.currency = trimmings.currency};
    PlainNumber plain;
    plain.append(trimmings.negative ? "-" : "");
    const std::string_view whole = takeDigits(text);
    plain.append(whole);
    const std::string_view separator = groupSeparatorAt(text, notation.decimalMark);
    if (!separator.empty() && !takeGroups(text, whole, separator, plain, literal))
        return std::nullopt;

    if (takeFront(text, {&notation.decimalMark, 1})) {
        const std::string_view fraction = takeDigits(text);
        if (whole.empty() && fraction.empty())
            return std::nullopt;
        plain.append(".");
        plain.append(fraction);
        literal.type = ColumnType::Double;
        literal.dependsOnNotation = true;
    }
    const bool bareDigits = literal.type == ColumnType::Int64 && separator.empty() && literal.currency == 0;
    if (!text.empty()) {
        if (text.front() != 'e' && text.front() != 'E')
            return std::nullopt;
        plain.append(text);
        literal.type = ColumnType::Double;
        // 2310009E13 is more often a code than a number.
        if (bareDigits && whole.size() > 1 && text.size() > 1 && isDigit(text[1]) && !notation.lenient)
            return std::nullopt;
    }

    const bool leadingZero = whole.size() > 1 && whole.front() == '0';
    const bool telephone = trimmings.plus && bareDigits && whole.size() >= 8;
    if (!notation.lenient && (leadingZero || telephone))
        return std::nullopt;
    literal.doubtful = literal.doubtful || (trimmings.accountantsMinus && bareDigits);

    if (literal.type == ColumnType::Int64) {
        const auto [end, error] = std::from_chars(plain.begin(), plain.end(), literal.integer);
        return error == std::errc() ? std::optional(literal) : std::nullopt;
    }
    const auto parsed = fast_float::from_chars(plain.begin(), plain.end(), literal.real);
    return parsed.ec == std::errc() && parsed.ptr == plain.end() ? std::optional(literal) : std::nullopt;
}

} // namespace casement
