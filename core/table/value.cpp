#include "core/table/value.h"

#include "core/table/calendar.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

namespace casement {
namespace {

char* writeDigits(char* out, uint64_t value, int count)
{
    static constexpr auto pairs = [] {
        std::array<char, 200> digits{};
        for (size_t number = 0; number < 100; ++number) {
            digits[2 * number] = static_cast<char>('0' + number / 10);
            digits[2 * number + 1] = static_cast<char>('0' + number % 10);
        }
        return digits;
    }();
    int left = count;
    for (; left >= 2; left -= 2, value /= 100)
        std::memcpy(out + left - 2, &pairs[2 * (value % 100)], 2);
    if (left == 1)
        *out = static_cast<char>('0' + value % 10);
    return out + count;
}

/// Amounts and most measurements have up to four decimals, and so need no search for their shortest spelling.
/// Null for any other number.
char* spellShortDouble(char* out, double value)
{
    const double size = std::abs(value);
    if (!(size < 1e11))
        return nullptr;
    const auto units = static_cast<int64_t>(size * 1e4 + 0.25);
    if (static_cast<double>(units) / 1e4 != size)
        return nullptr;
    *out = '-';
    out += std::signbit(value) ? 1 : 0;
    out = std::to_chars(out, out + 12, units / 10'000).ptr;
    *out++ = '.';
    const auto fraction = static_cast<uint32_t>(units % 10'000);
    writeDigits(out, fraction, 4);
    return out + 1 + (fraction % 1000 != 0 ? 1 : 0) + (fraction % 100 != 0 ? 1 : 0) +
           (fraction % 10 != 0 ? 1 : 0);
}

char* writeDate(char* out, int64_t days)
{
    const CivilDate date = civilDate(days);
    const bool fourDigits = date.year >= 0 && date.year <= 9999;
    out = fourDigits ? writeDigits(out, date.year, 4) : std::to_chars(out, out + 12, date.year).ptr;
    *out++ = '-';
    out = writeDigits(out, date.month, 2);
    *out++ = '-';
    return writeDigits(out, date.day, 2);
}

char* writeTime(char* out, int64_t micros)
{
    const int64_t seconds = micros / microsPerSecond;
    out = writeDigits(out, seconds / 3600, 2);
    *out++ = ':';
    out = writeDigits(out, seconds / 60 % 60, 2);
    *out++ = ':';
    out = writeDigits(out, seconds % 60, 2);
    const int64_t fraction = micros % microsPerSecond;
    if (fraction == 0)
        return out;
    *out++ = '.';
    return fraction % 1000 == 0 ? writeDigits(out, fraction / 1000, 3) : writeDigits(out, fraction, 6);
}

} // namespace

char* spellInteger(char* out, int64_t value, ColumnType type)
{
    if (type == ColumnType::Date)
        return writeDate(out, value);
    if (type == ColumnType::Time)
        return writeTime(out, value);
    if (!isTimestamp(type))
        return std::to_chars(out, out + longestSpelling, value).ptr;
    const int64_t days = floorDivide(value, microsPerDay);
    out = writeDate(out, days);
    *out++ = ' ';
    out = writeTime(out, value - days * microsPerDay);
    if (type == ColumnType::Instant)
        *out++ = 'Z';
    return out;
}

char* spellDouble(char* out, double value)
{
    if (char* const end = spellShortDouble(out, value))
        return end;
    const double size = std::abs(value);
    const bool fixed = size == 0 || (size >= 1e-5 && size < 1e16);
    const auto style = fixed ? std::chars_format::fixed : std::chars_format::scientific;
    char* end = std::to_chars(out, out + longestSpelling, value, style).ptr;
    // Without ".0" a column of whole doubles would come back as integers.
    return fixed && value == std::trunc(value) ? std::copy_n(".0", 2, end) : end;
}

std::string spell(const Value& value, ColumnType type)
{
    char buffer[longestSpelling];
    if (const auto* integer = std::get_if<int64_t>(&value))
        return {buffer, spellInteger(buffer, *integer, type)};
    if (const auto* real = std::get_if<double>(&value))
        return {buffer, spellDouble(buffer, *real)};
    if (isMissing(value))
        return {};
    const auto& text = std::get<std::string>(value);
    return type == ColumnType::Varbinary
               ? QByteArray::fromRawData(text.data(), std::ssize(text)).toHex().toStdString()
               : text;
}

std::string spellBare(const Value& value, ColumnType type)
{
    std::string text = spell(value, type);
    if (std::holds_alternative<double>(value) && text.ends_with(".0"))
        text.resize(text.size() - 2);
    return text;
}

QString labelKey(const Value& value)
{
    return QString::fromStdString(spellBare(value, ColumnType::Int64)).trimmed();
}

} // namespace casement
