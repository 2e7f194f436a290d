#pragma once

#include "core/table/calendar.h"
#include "core/table/missing.h"
#include "core/table/value.h"

#include <cmath>
#include <limits>

namespace casement::expr {

/// One numeric value of the language. An integer stays exact.
struct Number {
    MissingCode missing = plainMissing;
    bool exact = false;
    int64_t integer = 0;
    /// Also set for an integer, and NaN if missing.
    double real = std::numeric_limits<double>::quiet_NaN();

    static Number ofInteger(int64_t value) { return {0, true, value, static_cast<double>(value)}; }
    /// Overflows and domain errors are missing.
    static Number ofReal(double value)
    {
        return std::isfinite(value) ? Number{0, false, 0, value} : Number();
    }
    /// For a value known to be whole.
    static Number ofWhole(double value)
    {
        return std::abs(value) < 0x1p63 ? ofInteger(static_cast<int64_t>(value)) : ofReal(value);
    }

    bool isTrue() const { return !missing && real != 0; }
};

/// Exact also between an integer and a double. Missing values come first. Gives -1, 0 or 1.
inline int compareNumbers(const Number& a, const Number& b)
{
    const auto order = [](auto x, auto y) { return x < y ? -1 : x > y ? 1 : 0; };
    if (a.missing || b.missing)
        return order(static_cast<uint8_t>(a.missing - 1), static_cast<uint8_t>(b.missing - 1));
    if (a.real != b.real || (!a.exact && !b.exact))
        return order(a.real, b.real);
    if (a.exact != b.exact && a.real >= 0x1p63)
        return a.exact ? -1 : 1;
    return order(a.exact ? a.integer : static_cast<int64_t>(a.real),
                 b.exact ? b.integer : static_cast<int64_t>(b.real));
}

/// The language has its values as integers, and those of the other types as doubles.
inline bool isWhole(ColumnType type)
{
    return type == ColumnType::Int64 || type == ColumnType::Date;
}

// SAS counts days and seconds from 1960, and tables count from 1970.
constexpr int64_t daysFrom1960To1970 = -day1960;
constexpr int64_t secondsPerDay = 86'400;

/// A stored date, time or datetime as SAS's number.
inline Number sasNumber(int64_t stored, ColumnType type)
{
    if (isWhole(type))
        return Number::ofInteger(stored + (type == ColumnType::Date ? daysFrom1960To1970 : 0));
    const int64_t whole = floorDivide(stored, microsPerSecond);
    const int64_t shift = isTimestamp(type) ? daysFrom1960To1970 * secondsPerDay : 0;
    return Number::ofReal(static_cast<double>(whole + shift) +
                          static_cast<double>(stored - whole * microsPerSecond) / 1e6);
}

/// The reverse, for a number that is not missing. Nothing if the type cannot hold it.
inline std::optional<Value> storedValue(const Number& number, ColumnType type)
{
    constexpr double firstDay = CalendarRange::of(ColumnType::Date).least - day1960;
    constexpr double endDay = CalendarRange::of(ColumnType::Date).greatest + 1 - day1960;
    const double whole = std::floor(number.real);
    if (type == ColumnType::Double)
        return number.real;
    if (type == ColumnType::Int64) {
        const Number integer = number.exact ? number : Number::ofWhole(whole);
        return integer.exact && whole == number.real ? std::optional<Value>(integer.integer) : std::nullopt;
    }
    const double day = type == ColumnType::Date ? whole : whole / secondsPerDay;
    if (type == ColumnType::Time ? day < 0 || day >= 1 : day < firstDay || day >= endDay)
        return std::nullopt;
    if (type == ColumnType::Date)
        return static_cast<int64_t>(whole) - daysFrom1960To1970;
    const int64_t shift = isTimestamp(type) ? daysFrom1960To1970 * secondsPerDay : 0;
    return int64_t{(static_cast<int64_t>(whole) - shift) * microsPerSecond +
                   std::llround((number.real - whole) * 1e6)};
}

} // namespace casement::expr
