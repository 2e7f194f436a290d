#include "core/database/engines/postgreswire.h"

#include "core/base/bytereader.h"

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

/// Its words are a count of groups, the first group's power of 10,000, the sign, the scale, and the groups.
std::string decimalDigits(const ByteReader& cell)
{
    const int groups = cell.u16(0);
    const int weight = cell.number<qint16>(2);
    const auto sign = cell.u16(4);
    if (sign >= 0xc000)
        return sign == 0xc000 ? "NaN" : sign == 0xd000 ? "Infinity" : "-Infinity";
    const auto group = [&](int index) { return index < 0 ? 0 : cell.u16(8 + 2 * index); };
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
    const ByteReader cell(bytes, true);
    // An infinite date or time wraps around, and so stays outside the calendar.
    switch (type) {
    case SmallInteger: return int64_t{cell.number<qint16>(0)};
    case Integer: return int64_t{cell.number<qint32>(0)};
    case BigInteger:
    case Time: return int64_t{cell.number<qint64>(0)};
    case Double: return cell.number<double>(0);
    case Date: return cell.number<qint32>(0) + day2000;
    case Timestamp:
    case ZonedTimestamp: return static_cast<int64_t>(cell.number<quint64>(0) + day2000 * microsPerDay);
    case Numeric: return room = decimalDigits(cell);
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
