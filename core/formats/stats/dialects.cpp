#include "core/formats/stats/dialects.h"

#include "core/table/calendar.h"
#include "core/table/format.h"

#include <QRegularExpression>

#include <cmath>

namespace casement {
namespace {

constexpr int64_t gregorianStart = -141'428;

Meaning meaningOf(ColumnType type, Package package)
{
    if (package == Package::Spss)
        return {type, microsPerSecond, gregorianStart};
    return {type,
            type == ColumnType::Date    ? microsPerDay
            : package == Package::Stata ? 1000
                                        : microsPerSecond,
            day1960};
}

/// Stata counts periods from the start of 1960, but years from 0. Its year has 52 weeks.
template <int PerYear>
double periodStart(double periods)
{
    const double years = std::floor(periods / PerYear);
    const double within = periods - years * PerYear;
    const double year = years + (PerYear == 1 ? 0 : 1960);
    if (!(year >= 1 && year <= 9999) || within != std::floor(within))
        return NAN;
    const int step = static_cast<int>(within);
    return dayNumber(static_cast<int>(year), PerYear == 52 ? 1 : 1 + step * 12 / PerYear, 1).value_or(0) +
           (PerYear == 52 ? 7 * step : 0) - day1960;
}

double withoutLeapSeconds(double millis)
{
    // The year and month that began after each.
    constexpr std::array leaps{197207, 197301, 197401, 197501, 197601, 197701, 197801, 197901, 198001,
                               198107, 198207, 198307, 198507, 198801, 199001, 199101, 199207, 199307,
                               199407, 199601, 199707, 199901, 200601, 200901, 201207, 201507, 201701};
    for (const int leap : leaps) {
        if (millis >=
            86'400'000.0 * static_cast<double>(dayNumber(leap / 100, leap % 100, 1).value_or(0) - day1960))
            millis -= 1000;
    }
    return millis;
}

std::optional<Meaning> unevenMeaning(const QString& stataFormat)
{
    static const QMap<QString, double (*)(double)> steps{
        {"%tw", periodStart<52>}, {"%tm", periodStart<12>}, {"%tq", periodStart<4>},
        {"%th", periodStart<2>},  {"%ty", periodStart<1>},  {"%tC", withoutLeapSeconds}};
    const QString kind = QString(stataFormat).replace("%-", "%").left(3);
    Meaning meaning = meaningOf(kind == "%tC" ? ColumnType::DateTime : ColumnType::Date, Package::Stata);
    meaning.evenUnits = steps.value(kind);
    return meaning.evenUnits ? std::optional(meaning) : std::nullopt;
}

ColumnType typeOf(const QString& format, Package package)
{
    using Patterns = std::array<QRegularExpression, 3>;
    const auto patterns = [](const char* moment, const char* time, const char* date) {
        const auto pattern = [](const char* text) {
            return QRegularExpression(QRegularExpression::anchoredPattern(text));
        };
        return Patterns{pattern(moment), pattern(time), pattern(date)};
    };
    static const std::array byPackage{
        patterns("DATETIME|DATEAMPM|DT(DATE|MONYY|WKDATX|YEAR|YYQC)|MDYAMPM|(E|B|IS)8601(D[NTXZ]|LX)|NLDATM["
                 "A-Z]*|EURDFDT",
                 "TIME|TIMEAMPM|TOD|HHMM|HOUR|MMSS|(E|B|IS)8601(T[MXZ]|LZ)|NLTIME|NLTIMAP",
                 "DATE|DAY|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|DOWNAME|JULDAY|JULIAN|MONNAME|"
                 "MONTH|MONYY|QTRR?|WEEK(DAT[EX]|DAY|[UVW])|WORDDAT[EX]|YEAR|YYMON|NENGO|MINGUO|(E|B|IS)"
                 "8601DA|NLDATE[A-Z]*|EURDF(DD|DE|DN|DWN|MN|MY|WDX|WKX)"),
        patterns("%-?tc(|.*[YyDdNnC].*|.*[Mm]on.*)", "%-?tc.+", "%-?t?d.*"),
        patterns("DATETIME|YMDHMS", "TIME|MTIME", "[AEJS]?DATE|QYR|MOYR|WKYR")};
    constexpr std::array types{ColumnType::DateTime, ColumnType::Time, ColumnType::Date};
    const QString name = package == Package::Stata ? format : formatName(format);
    for (size_t index = 0; index < types.size(); ++index) {
        if (name.contains(byPackage[static_cast<size_t>(package)][index]))
            return types[index];
    }
    return ColumnType::Double;
}

QString numberFormat(const QString& format, Package package)
{
    static const QRegularExpression stataFixed(R"(^%-?(\d+)\.(\d+)f(c?)$)");
    static const QMap<QString, QString> spssNames{
        {"F", ""}, {"COMMA", "COMMA"}, {"DOLLAR", "DOLLAR"}, {"DOT", "COMMAX"}, {"N", "Z"}};
    if (package == Package::Stata) {
        const QRegularExpressionMatch fixed = stataFixed.match(format);
        return fixed.hasMatch() ? QString("%1%2.%3").arg(fixed.captured(3).isEmpty() ? "" : "COMMA",
                                                         fixed.captured(1), fixed.captured(2))
                                : QString();
    }
    const QString name = formatName(format);
    return spssNames.contains(name)
               ? spssNames[name] + format.mid(name.size()) + (format.contains(u'.') ? "" : ".")
               : QString();
}

QString storedFormat(const Column& column, Package package)
{
    const Format format = Format::of(column);
    const int kind = column.type == ColumnType::Date   ? 0
                     : column.type == ColumnType::Time ? 1
                     : isTimestamp(column.type)        ? 2
                                                       : -1;
    if (package == Package::Sas) {
        const bool tellsType =
            kind < 0 || typeOf(column.format, package) == (kind == 2 ? ColumnType::DateTime : column.type);
        return tellsType ? column.format : QStringList{"YYMMDD10.", "TIME8.", "DATETIME20."}[kind];
    }
    if (kind >= 0)
        return (package == Package::Stata ? QStringList{"%td", "%tcHH:MM:SS", "%tc"}
                                          : QStringList{"SDATE10", "TIME8", "DATETIME20"})[kind];
    const int decimals = format.decimals >= 0               ? std::min(format.decimals, 16)
                         : column.type == ColumnType::Int64 ? 0
                                                            : -1;
    if (!isNumeric(column.type) || decimals < 0)
        return {};
    const int width = std::clamp(format.width == 0 ? 16 : format.width, decimals + 2, 40);
    if (package == Package::Stata)
        return QString("%%1.%2f%3").arg(width).arg(decimals).arg(format.name == "COMMA" ? "c" : "");
    return QString("%1%2.%3")
        .arg(format.name == "COMMA" || format.name == "DOLLAR" ? format.name : "F")
        .arg(width)
        .arg(decimals);
}

} // namespace

QString formatName(const QString& format)
{
    static const QRegularExpression size(R"(\d*(\.\d*)?$)");
    return format.trimmed().toUpper().remove(size);
}

Looks looksOf(const QString& format, Package package)
{
    if (const std::optional<Meaning> uneven = unevenMeaning(format))
        return {*uneven};
    const ColumnType type = typeOf(format, package);
    if (package == Package::Sas)
        return {meaningOf(type, package), format.isEmpty() || format.contains(u'.') ? format : format + u'.'};
    return {meaningOf(type, package), type == ColumnType::Double ? numberFormat(format, package) : QString()};
}

Looks storedLooks(const Column& column, Package package)
{
    return {meaningOf(column.type, package), storedFormat(column, package)};
}

} // namespace casement
