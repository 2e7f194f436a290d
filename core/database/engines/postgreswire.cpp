#include "core/database/engines/postgreswire.h"

#include <QtEndian>

#include <format>

namespace casement::db {
namespace {

enum TypeOid : unsigned {
    BigInteger = 20,
    SmallInteger = 21,
    Integer = 23,
    Double = 701,
    Date = 1082,
    Time = 1083,
    Timestamp = 1114,
    ZonedTimestamp = 1184,
    Numeric = 1700
};

/// From which it counts.
constexpr int64_t day2000 = 10'957;

/// 0 past the end.
template <typename T>
T numberIn(std::string_view bytes, size_t index = 0)
{
    return (index + 1) * sizeof(T) <= bytes.size() ? qFromBigEndian<T>(bytes.data() + index * sizeof(T))
                                                   : T();
}

/// Its words are a count of groups, the first group's power of 10,000, the sign, the scale, and the groups.
std::string decimalDigits(std::string_view bytes)
{
    const int groups = numberIn<quint16>(bytes);
    const int weight = numberIn<qint16>(bytes, 1);
    const auto sign = numberIn<quint16>(bytes, 2);
    if (sign >= 0xc000)
        return sign == 0xc000 ? "NaN" : sign == 0xd000 ? "Infinity" : "-Infinity";
    const auto group = [&](int index) { return index < 0 ? 0 : numberIn<quint16>(bytes, 4 + index); };
    std::string digits = std::format("{}{}", sign == 0 ? "" : "-", weight < 0 ? 0 : group(0));
    for (int index = std::min(weight, 0) + 1; index <= weight || index < groups; ++index)
        std::format_to(std::back_inserter(digits), "{}{:04}", index == weight + 1 ? "." : "", group(index));
    return digits;
}

void appendEscaped(std::string_view text, std::string& lines)
{
    for (const char c : text) {
        if (c == '\\' || c == '\t' || c == '\n' || c == '\r')
            lines += {'\\', c == '\t' ? 't' : c == '\n' ? 'n' : c == '\r' ? 'r' : c};
        else
            lines += c;
    }
}

} // namespace

Sent readBinaryCell(unsigned type, std::string_view bytes, std::string& room)
{
    // An infinite date or time wraps around, and so stays outside the calendar.
    switch (type) {
    case SmallInteger: return int64_t{numberIn<qint16>(bytes)};
    case Integer: return int64_t{numberIn<qint32>(bytes)};
    case BigInteger:
    case Time: return int64_t{numberIn<qint64>(bytes)};
    case Double: return numberIn<double>(bytes);
    case Date: return numberIn<qint32>(bytes) + day2000;
    case Timestamp:
    case ZonedTimestamp: return static_cast<int64_t>(numberIn<quint64>(bytes) + day2000 * microsPerDay);
    case Numeric: return room = decimalDigits(bytes);
    default: return bytes;
    }
}

void appendCopyLine(std::span<const Value> values, std::span<const SqlColumn> columns, std::string& lines)
{
    for (size_t index = 0; index < values.size(); ++index) {
        const Value& value = values[index];
        const ColumnType type = columns[index].column.type;
        if (isMissing(value))
            lines += "\\N";
        else if (type == ColumnType::Varchar)
            appendEscaped(std::get<std::string>(value), lines);
        else
            lines.append(type == ColumnType::Varbinary ? "\\\\x" : "").append(spell(value, type));
        lines += '\t';
    }
    lines.back() = '\n';
}

} // namespace casement::db
