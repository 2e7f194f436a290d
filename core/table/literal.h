#pragma once

#include "core/table/value.h"

#include <string_view>

// How people spell numbers, dates and times. Nothing here guesses: what could be read two ways says so.
namespace casement {

enum class DateOrder : uint8_t { MonthFirst, DayFirst, YearFirst };

struct Notation {
    char decimalMark = '.';
    DateOrder dateOrder = DateOrder::MonthFirst;
    /// 18.30.00 is a time.
    bool dottedTimes = false;
    /// The user chose the type, so 007 is a number and 20240131 a date.
    bool lenient = false;
};

struct Literal {
    ColumnType type = ColumnType::Int64;
    int64_t integer = 0;
    double real = 0;
    /// The index of its sign in `currencies`, from 1.
    uint8_t currency = 0;
    /// The other decimal mark, or the other date order, would give another value or none.
    bool dependsOnNotation = false;
    /// As likely to be text, unless its column holds other values too: "Inf", or 192.168.100.101.
    bool doubtful = false;
    bool twoDigitYear = false;
};

std::optional<Literal> parseNumber(std::string_view text, const Notation& notation);
std::optional<Literal> parseTemporal(std::string_view text, const Notation& notation);
/// Either of the above.
std::optional<Literal> parseLiteral(std::string_view text, const Notation& notation);

/// Reads `text` as a type that the user chose, if no part of its value is lost that way.
std::optional<Literal> parseAs(ColumnType type, std::string_view text, Notation notation);

inline Value valueOf(const Literal& literal)
{
    return literal.type == ColumnType::Double ? Value(literal.real) : Value(literal.integer);
}

/// NA, NULL and the like, which are missing values in a column that is not text.
bool isMissingWord(std::string_view text);

inline bool isBlank(char c)
{
    return c == ' ' || c == '\t';
}

inline bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

inline std::string_view trimBlanks(std::string_view text)
{
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b);

} // namespace casement
