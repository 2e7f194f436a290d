#pragma once

#include "core/table/value.h"

#include <QtEndian>

#include <fast_float/fast_float.h>

#include <array>
#include <bit>
#include <string_view>

// The commonest spellings, parsed a machine word at a time. Each function either gives the value that
// parseLiteral() would, or returns false and leaves the cell to it. They read up to 24 bytes around the cell.
namespace casement::csv::quick {

constexpr uint64_t eachByte(uint8_t byte)
{
    return uint64_t{0x0101010101010101} * byte;
}

/// Eight characters, with digits turned into their values.
inline uint64_t digitsAt(const char* text)
{
    return qFromLittleEndian<quint64>(text) ^ eachByte('0');
}

/// The 1 to 8 characters before `end`, padded with zeros on the left.
inline uint64_t digitsBefore(const char* end, size_t count)
{
    return digitsAt(end - 8) & (~uint64_t{0} << (64 - 8 * count));
}

/// The top bit of each byte that was not a digit. The byte after a non-ASCII one may be flagged too.
inline uint64_t nonDigits(uint64_t digits)
{
    return ((digits + eachByte(0x76)) | digits) & eachByte(0x80);
}

/// Each byte becomes the two-digit number that starts at it.
inline uint64_t pairs(uint64_t digits)
{
    return digits * 10 + (digits >> 8);
}

inline uint64_t valueOfDigits(uint64_t digits)
{
    const uint64_t twos = (digits * (10 * 0x100 + 1) >> 8) & 0x00ff00ff00ff00ff;
    const uint64_t fours = (twos * (100 * 0x10000 + 1) >> 16) & 0x0000ffff0000ffff;
    return fours * (10'000 * 0x100000000 + 1) >> 32;
}

/// Takes the byte that `flag` marks out of the word, and closes the gap from the left.
inline uint64_t withoutByte(uint64_t digits, uint64_t flag)
{
    const uint64_t before = (flag >> 7) - 1;
    return (digits & before) << 8 | (digits & (~before << 8));
}

inline bool hasLeadingZero(const char* digits, size_t count)
{
    const auto firstTwo = static_cast<uint16_t>(std::rotl(qFromLittleEndian<quint16>(digits), 8));
    return (static_cast<uint16_t>(firstTwo - 0x3030) < 10) & (count > 1);
}

/// Up to 15 digits, all of which a double could hold too.
inline bool integer(std::string_view cell, int64_t& value)
{
    const bool negative = *cell.data() == '-';
    const size_t count = cell.size() - (negative ? 1 : 0);
    const char* const end = cell.data() + cell.size();
    if (count - 1 >= 15 || hasLeadingZero(end - count, count))
        return false;
    uint64_t size = 0;
    if (count <= 8) {
        const uint64_t digits = digitsBefore(end, count);
        if (nonDigits(digits) != 0)
            return false;
        size = valueOfDigits(digits);
    } else {
        const uint64_t high = digitsBefore(end - 8, count - 8);
        const uint64_t low = digitsAt(end - 8);
        if ((nonDigits(high) | nonDigits(low)) != 0)
            return false;
        size = valueOfDigits(high) * 100'000'000 + valueOfDigits(low);
    }
    const uint64_t sign = 0 - static_cast<uint64_t>(negative);
    value = static_cast<int64_t>((size ^ sign) - sign);
    return true;
}

/// The commonest long numbers, such as -0.12345678901234567e-09: a mark in the first eight characters, and up
/// to 19 digits that count. From those digits fast_float finds the nearest double.
inline bool fullPrecisionReal(const char* digits, const char* end, char mark, bool negative, double& value)
{
    static constexpr auto powers = [] {
        std::array<uint64_t, 20> table{1};
        for (size_t place = 1; place < table.size(); ++place)
            table[place] = table[place - 1] * 10;
        return table;
    }();
    const size_t wholeCount = std::countr_zero(nonDigits(digitsAt(digits))) / 8;
    if (wholeCount - 1 >= 7 || digits[wholeCount] != mark)
        return false;
    int64_t exponent = 0;
    const auto isE = [&](int back) { return size_t{(end[-back] | 0x20) == 'e'}; };
    if (const size_t size = 2 * isE(4) + isE(3); size > 0) {
        const uint64_t power = digitsBefore(end, size);
        const char sign = *(end - size - 1);
        if (nonDigits(power) != 0 || (sign != '-' && sign != '+'))
            return false;
        exponent = static_cast<int64_t>(valueOfDigits(power)) * (sign == '-' ? -1 : 1);
        end -= size + 2;
    }
    const auto decimals = static_cast<size_t>(end - digits) - wholeCount - 1;
    if (decimals - 9 >= 16)
        return false;
    const uint64_t low = digitsAt(end - 8);
    const uint64_t middle = digitsBefore(end - 8, std::min<size_t>(decimals - 8, 8));
    const uint64_t high =
        digitsBefore(end - 16, std::max<size_t>(decimals, 17) - 16) & (0 - uint64_t{decimals > 16});
    const uint64_t whole = valueOfDigits(digitsBefore(digits + wholeCount, wholeCount));
    const uint64_t top = valueOfDigits(high);
    if ((nonDigits(low) | nonDigits(middle) | nonDigits(high)) != 0 || top >= 1000 ||
        ((whole > 0) & (wholeCount + decimals > 19)))
        return false;
    const uint64_t all = whole * powers[std::min<size_t>(decimals, 19)] + top * powers[16] +
                         valueOfDigits(middle) * powers[8] + valueOfDigits(low);
    fast_float::to_float(negative,
                         fast_float::compute_float<fast_float::binary_format<double>>(
                             exponent - static_cast<int64_t>(decimals), all),
                         value);
    return true;
}

/// A number with a decimal mark that the exact paths below do not cover: more digits, or an exponent.
inline bool longReal(std::string_view cell, char mark, double& value)
{
    const char* const end = cell.data() + cell.size();
    if (cell.size() > 40 || cell.find(mark) == cell.npos)
        return false;
    const auto parsed = fast_float::from_chars_advanced(
        cell.data(), end, value, fast_float::parse_options(fast_float::chars_format::general, mark));
    return parsed.ec == std::errc() && parsed.ptr == end;
}

/// Up to 15 digits and a power of ten are both exact doubles, so their quotient is correctly rounded.
inline bool real(std::string_view cell, char mark, double& value)
{
    static constexpr double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                        1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const bool negative = *cell.data() == '-';
    const size_t count = cell.size() - (negative ? 1 : 0);
    const char* const end = cell.data() + cell.size();
    if (cell.empty() || count == 0 || hasLeadingZero(end - count, count))
        return false;
    if (count > 16)
        return fullPrecisionReal(end - count, end, mark, negative, value) || longReal(cell, mark, value);
    uint64_t low = digitsBefore(end, std::min<size_t>(count, 8));
    uint64_t high = count > 8 ? digitsBefore(end - 8, count - 8) : 0;
    const uint64_t lowFlag = nonDigits(low);
    const uint64_t highFlag = nonDigits(high);
    const uint64_t flag = lowFlag | highFlag;
    size_t decimals = 0;
    if (flag != 0) {
        if ((flag & (flag - 1)) != 0 || (lowFlag != 0 && highFlag != 0))
            return longReal(cell, mark, value);
        decimals = (lowFlag != 0 ? 7 : 15) - std::countr_zero(flag) / 8;
        if (*(end - decimals - 1) != mark || count == 1)
            return false;
        if (lowFlag != 0) {
            low = withoutByte(low, flag) | high >> 56;
            high <<= 8;
        } else {
            high = withoutByte(high, flag);
        }
    } else if (count == 16 || (negative && (low | high) == 0)) {
        return false;
    }
    const uint64_t digits = valueOfDigits(low) + (count > 8 ? valueOfDigits(high) * 100'000'000 : 0);
    const double size = static_cast<double>(static_cast<int64_t>(digits)) / powers[decimals];
    value = std::bit_cast<double>(std::bit_cast<uint64_t>(size) | static_cast<uint64_t>(negative) << 63);
    return true;
}

/// Leaves 29 February to the slow path.
inline bool dayOf(uint32_t year, uint32_t month, uint32_t day, int32_t& days)
{
    static constexpr uint8_t lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    static constexpr uint16_t sinceMarch[] = {306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275};
    if (year == 0 || month - 1 >= 12 || day - 1 >= lengths[month - 1])
        return false;
    const uint32_t years = year - (month <= 2 ? 1 : 0);
    constexpr uint32_t epoch = 719'469;
    days = static_cast<int32_t>(years * 365 + years / 4 - years / 100 + years / 400 + sinceMarch[month - 1] +
                                day - epoch);
    return true;
}

/// Matches eight characters against a pattern in which '0' is any digit, and gives their pairs().
inline bool match(const char* text, const char (&pattern)[9], uint64_t& numbers)
{
    const uint64_t wanted = qFromLittleEndian<quint64>(pattern);
    const uint64_t digits = qFromLittleEndian<quint64>(text) ^ wanted;
    const uint64_t separators = (nonDigits(wanted ^ eachByte('0')) >> 7) * 0xff;
    numbers = pairs(digits);
    return (nonDigits(digits) | (digits & separators)) == 0;
}

inline uint32_t byteOf(uint64_t word, int index)
{
    return word >> (8 * index) & 0xff;
}

inline bool isoDay(const char* text, int32_t& days)
{
    uint64_t front = 0;
    uint64_t back = 0;
    return match(text, "0000-00-", front) && match(text + 2, "00-00-00", back) &&
           dayOf(byteOf(front, 0) * 100 + byteOf(front, 2), byteOf(back, 3), byteOf(back, 6), days);
}

/// 03/04/2024 or 03.04.2024. Sets `orderMatters` if the day and the month differ.
inline bool localDay(const char* text, bool dayFirst, int32_t& days, bool& orderMatters)
{
    uint64_t front = 0;
    uint64_t back = 0;
    if (!(match(text, "00/00/00", front) && match(text + 2, "/00/0000", back)) &&
        !(match(text, "00.00.00", front) && match(text + 2, ".00.0000", back)))
        return false;
    const uint32_t first = byteOf(front, 0);
    const uint32_t second = byteOf(front, 3);
    orderMatters |= first != second;
    return dayOf(byteOf(back, 4) * 100 + byteOf(back, 6), dayFirst ? second : first,
                 dayFirst ? first : second, days);
}

/// 14:05:09 with up to six decimals.
inline bool time(std::string_view cell, int64_t& micros)
{
    static constexpr int64_t scales[] = {0, 100'000, 10'000, 1000, 100, 10, 1};
    uint64_t clock = 0;
    if (cell.size() < 8 || !match(cell.data(), "00:00:00", clock) || byteOf(clock, 0) > 23 ||
        byteOf(clock, 3) > 59 || byteOf(clock, 6) > 59)
        return false;
    micros = (byteOf(clock, 0) * 3600 + byteOf(clock, 3) * 60 + byteOf(clock, 6)) * microsPerSecond;
    if (cell.size() == 8)
        return true;
    const size_t decimals = cell.size() - 9;
    if (cell[8] != '.' || decimals - 1 >= 6)
        return false;
    const uint64_t digits = digitsBefore(cell.data() + cell.size(), decimals);
    micros += static_cast<int64_t>(valueOfDigits(digits)) * scales[decimals];
    return nonDigits(digits) == 0;
}

/// Adds the time of day that follows the ten characters of a date.
inline bool dateTime(std::string_view cell, int32_t days, int64_t& micros)
{
    if ((cell[10] != ' ' && cell[10] != 'T') || !time({cell.data() + 11, cell.size() - 11}, micros))
        return false;
    micros += days * microsPerDay;
    return true;
}

} // namespace casement::csv::quick
