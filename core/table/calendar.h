#pragma once

#include "core/table/column.h"

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace casement {

struct CivilDate {
    int year;
    int month;
    int day;
};

constexpr std::array<std::string_view, 12> monthNames{"January",   "February", "March",    "April",
                                                      "May",       "June",     "July",     "August",
                                                      "September", "October",  "November", "December"};

// Days from which other programs count, as days since 1970.
constexpr int64_t day1904 = -24'107;
constexpr int64_t day1960 = -3653;

/// The least and the greatest stored value of a date or datetime in the years 1 to 9999, or of a time of day.
struct CalendarRange {
    int64_t least;
    int64_t greatest;

    static constexpr CalendarRange of(ColumnType type)
    {
        const int64_t unit = type == ColumnType::Date ? 1 : microsPerDay;
        return type == ColumnType::Time ? CalendarRange{0, microsPerDay - 1}
                                        : CalendarRange{-719'162 * unit, 2'932'897 * unit - 1};
    }

    bool holds(int64_t stored) const { return least <= stored && stored <= greatest; }
};

/// Days since 1970, or nothing for an impossible date.
inline std::optional<int32_t> dayNumber(int year, int month, int day)
{
    namespace chrono = std::chrono;
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31)
        return std::nullopt;
    const chrono::year_month_day date{chrono::year(year), chrono::month(month), chrono::day(day)};
    if (!date.ok())
        return std::nullopt;
    return chrono::sys_days(date).time_since_epoch().count();
}

inline CivilDate civilDate(int64_t days)
{
    // The calendar repeats every 400 years, and so reaches further than std::chrono's years.
    constexpr int64_t cycleDays = 146'097;
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(days % cycleDays))};
    return {static_cast<int>(date.year()) + static_cast<int>(days / cycleDays * 400),
            static_cast<int>(static_cast<unsigned>(date.month())),
            static_cast<int>(static_cast<unsigned>(date.day()))};
}

/// Two-digit years fall in 1940 to 2039, as in SAS Viya.
inline int fullYear(int twoDigits)
{
    return twoDigits + (twoDigits < 40 ? 2000 : 1900);
}

} // namespace casement
