#include "core/table/calendar.h"
#include "core/table/literal.h"

#include <algorithm>

namespace casement {
namespace {

struct Digits {
    int value = 0;
    int count = 0;
};

/// Consumes a text from the left.
class Cursor {
public:
    explicit Cursor(std::string_view text) : m_rest(text) {}

    bool atEnd() const { return m_rest.empty(); }
    char peek() const { return atEnd() ? '\0' : m_rest.front(); }

    /// Takes one of `choices` and returns it, or else 0.
    char takeAny(std::string_view choices)
    {
        const char next = peek();
        if (next == '\0' || std::ranges::find(choices, next) == choices.end())
            return '\0';
        m_rest.remove_prefix(1);
        return next;
    }

    bool take(char wanted) { return takeAny({&wanted, 1}) != '\0'; }

    Digits takeDigits(int most = 9)
    {
        Digits digits;
        for (; digits.count < most && isDigit(peek()); ++digits.count, m_rest.remove_prefix(1))
            digits.value = digits.value * 10 + (peek() - '0');
        return digits;
    }

    /// Takes the next word if it is one of `names`, or its first `shortest` letters or more. Returns its
    /// place from 1, or else 0.
    template <size_t Count>
    int takeName(const std::array<std::string_view, Count>& names, size_t shortest)
    {
        const auto isLetter = [](char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; };
        const size_t size = std::ranges::find_if_not(m_rest, isLetter) - m_rest.begin();
        for (size_t index = 0; size >= shortest && index < Count; ++index) {
            if (equalsIgnoringCase(m_rest.substr(0, size), names[index].substr(0, size))) {
                m_rest.remove_prefix(size);
                return static_cast<int>(index + 1);
            }
        }
        return 0;
    }

    void skipSpaces()
    {
        while (take(' ')) {
        }
    }

private:
    std::string_view m_rest;
};

using Names2 = std::array<std::string_view, 2>;
constexpr std::array<std::string_view, 7> dayNames{"Monday", "Tuesday",  "Wednesday", "Thursday",
                                                   "Friday", "Saturday", "Sunday"};
constexpr std::array<std::string_view, 4> ordinalEndings{"st", "nd", "rd", "th"};

struct DateParts {
    Digits year;
    Digits month;
    Digits day;
    bool orderMatters = false;
};

Digits takeMonthName(Cursor& cursor)
{
    const int month = cursor.takeName(monthNames, 3);
    if (month > 0)
        cursor.take('.');
    return {month, month > 0 ? 1 : 0};
}

/// Mar 7, 2023
DateParts takeMonthNameFirst(Cursor& cursor)
{
    DateParts parts{.month = takeMonthName(cursor)};
    cursor.takeAny(" -/");
    cursor.skipSpaces();
    parts.day = cursor.takeDigits();
    cursor.takeName(ordinalEndings, 2);
    cursor.take(',');
    cursor.takeAny(" -/");
    parts.year = cursor.takeDigits();
    return parts;
}

/// 2023-03-07, 3/7/2023, 07MAR2023, 7th March 2023
DateParts takeNumberFirst(Cursor& cursor, const Notation& notation)
{
    const Digits first = cursor.takeDigits();
    if (first.count == 8 && (notation.lenient || cursor.peek() == 'T'))
        return {{first.value / 10'000, 4}, {first.value / 100 % 100, 2}, {first.value % 100, 2}};
    const bool yearFirst =
        first.count == 4 || (first.count == 2 && notation.dateOrder == DateOrder::YearFirst);
    cursor.takeName(ordinalEndings, 2);
    const char separator = cursor.takeAny("-/. ");
    const bool spaced = separator == '.' && cursor.take(' ');

    if (const Digits month = takeMonthName(cursor); month.count > 0) {
        cursor.take(',');
        cursor.takeAny(" -/");
        const Digits last = cursor.takeDigits();
        return yearFirst && last.count <= 2 ? DateParts{first, month, last} : DateParts{last, month, first};
    }
    const Digits second = cursor.takeDigits();
    if (separator == ' ' || !cursor.take(separator) || (spaced && !cursor.take(' ')))
        return {};
    const Digits last = cursor.takeDigits();
    // 1.2.10 is a version, and 2023.1.2 may well be.
    if (separator == '.' && last.count != 4 && (first.count < 2 || second.count < 2 || last.count < 2))
        return {};
    if (yearFirst)
        return {first, second, last};
    const bool orderMatters = first.value != second.value;
    return notation.dateOrder == DateOrder::DayFirst ? DateParts{last, second, first, orderMatters}
                                                     : DateParts{last, first, second, orderMatters};
}

std::optional<Literal> takeDate(Cursor& cursor, const Notation& notation)
{
    if (cursor.takeName(dayNames, 3) > 0) {
        cursor.take(',');
        cursor.skipSpaces();
    }
    const DateParts parts =
        isDigit(cursor.peek()) ? takeNumberFirst(cursor, notation) : takeMonthNameFirst(cursor);
    const bool twoDigitYear = parts.year.count == 2;
    if ((parts.year.count != 4 && !twoDigitYear) || parts.month.count > 2 || parts.day.count > 2)
        return std::nullopt;
    const int year = twoDigitYear ? fullYear(parts.year.value) : parts.year.value;
    const auto days = dayNumber(year, parts.month.value, parts.day.value);
    if (!days)
        return std::nullopt;
    return Literal{.type = ColumnType::Date,
                   .integer = *days,
                   .dependsOnNotation = parts.orderMatters,
                   .twoDigitYear = twoDigitYear};
}

/// Microseconds. Finer digits would be lost, so only zeros may follow.
std::optional<int64_t> takeFraction(Cursor& cursor)
{
    if (!cursor.takeAny(".,"))
        return 0;
    Digits fraction = cursor.takeDigits(6);
    if (fraction.count == 0 || cursor.takeDigits().value != 0)
        return std::nullopt;
    for (; fraction.count < 6; ++fraction.count)
        fraction.value *= 10;
    return fraction.value;
}

enum class ClockStyle { Colons, Dots, Packed };

/// With `sure`, nothing but a time can be here, so 9:5:0 is one too.
std::optional<int64_t> takeTime(Cursor& cursor, ClockStyle style, bool sure)
{
    const auto takeSeparator = [&] {
        return style == ClockStyle::Packed || cursor.take(':') ||
               (style == ClockStyle::Dots && cursor.take('.'));
    };
    Digits hour = cursor.takeDigits(2);
    if (hour.count == 0 || !takeSeparator())
        return std::nullopt;
    const Digits minute = cursor.takeDigits(2);
    const bool hasSeconds = takeSeparator();
    const Digits second = hasSeconds ? cursor.takeDigits(2) : Digits{0, 2};
    const std::optional<int64_t> fraction = hasSeconds ? takeFraction(cursor) : 0;

    Cursor ahead = cursor;
    ahead.skipSpaces();
    if (const int half = ahead.takeName(Names2{"AM", "PM"}, 2); half > 0) {
        if (hour.value > 12)
            return std::nullopt;
        hour.value = hour.value % 12 + (half - 1) * 12;
        cursor = ahead;
    }
    const int fewestDigits = sure && style != ClockStyle::Packed ? 1 : 2;
    if (!fraction || minute.count < fewestDigits || second.count < fewestDigits || hour.value > 23 ||
        minute.value > 59 || second.value > 59)
        return std::nullopt;
    return (hour.value * 3600 + minute.value * 60 + second.value) * microsPerSecond + *fraction;
}

/// Microseconds east of Greenwich. Zone names other than UTC mean different things in different lands.
std::optional<int64_t> takeOffset(Cursor& cursor)
{
    cursor.skipSpaces();
    if (cursor.takeAny("Zz") || (cursor.takeName(Names2{"UTC", "GMT"}, 3) > 0 && cursor.atEnd()))
        return 0;
    const char sign = cursor.takeAny("+-");
    const Digits hours = cursor.takeDigits(2);
    const bool colon = cursor.take(':');
    const Digits minutes = cursor.takeDigits(2);
    if (!sign || hours.count != 2 || hours.value > 18 || minutes.value > 59 ||
        (minutes.count != 2 && (colon || minutes.count != 0)))
        return std::nullopt;
    return (sign == '-' ? -60 : 60) * (hours.value * 60 + minutes.value) * microsPerSecond;
}

std::optional<Literal> parseTime(std::string_view text, const Notation& notation)
{
    Cursor cursor(text);
    const auto time =
        takeTime(cursor, notation.dottedTimes ? ClockStyle::Dots : ClockStyle::Colons, notation.lenient);
    if (!time || !cursor.atEnd())
        return std::nullopt;
    return Literal{.type = ColumnType::Time, .integer = *time};
}

} // namespace

std::optional<Literal> parseTemporal(std::string_view text, const Notation& notation)
{
    constexpr size_t longest = 60;
    if (text.size() < 4 || text.size() > longest)
        return std::nullopt;
    if (const auto time = parseTime(text, notation))
        return time;

    Cursor cursor(text);
    std::optional<Literal> literal = takeDate(cursor, notation);
    if (!literal || cursor.atEnd())
        return literal;
    cursor.take(',');
    if (!cursor.takeAny("T :"))
        return std::nullopt;
    cursor.skipSpaces();
    const bool packed = text.find_first_of(":-/ ") > 8 && text.size() > 8 && text[8] == 'T';
    const auto time = takeTime(cursor, packed ? ClockStyle::Packed : ClockStyle::Dots, true);
    const bool zoned = !cursor.atEnd();
    const std::optional<int64_t> offset = zoned ? takeOffset(cursor) : 0;
    if (!time || !offset || !cursor.atEnd())
        return std::nullopt;
    literal->type = zoned ? ColumnType::Instant : ColumnType::DateTime;
    literal->integer = literal->integer * microsPerDay + *time - *offset;
    return literal;
}

} // namespace casement
