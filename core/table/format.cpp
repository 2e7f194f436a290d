#include "core/table/format.h"

#include "core/base/names.h"
#include "core/table/calendar.h"
#include "core/table/currency.h"

#include <QDate>
#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace casement {
namespace {

/// How a date format writes the day: with a four-digit year from `longWidth`, and a two-digit one below.
struct DatePattern {
    const char* name;
    const char* pattern;
    int longWidth = 0;
    bool upperCase = false;
};

constexpr DatePattern datePatterns[] = {{"DATE", "ddMMMyyyy", 9, true},
                                        {"MMDDYY", "MM/dd/yyyy", 10},
                                        {"DDMMYY", "dd/MM/yyyy", 10},
                                        {"YYMMDD", "yyyy-MM-dd", 10},
                                        {"YYMMDDN", "yyyyMMdd", 8},
                                        {"E8601DA", "yyyy-MM-dd"},
                                        {"MONYY", "MMMyyyy", 7, true},
                                        {"WORDDATE", "MMMM d, yyyy"},
                                        {"WEEKDATE", "dddd, MMMM d, yyyy"},
                                        {"YEAR", "yyyy"},
                                        {"MONNAME", "MMMM"},
                                        {"DOWNAME", "dddd"},
                                        {"DATETIME", "ddMMMyyyy", 0, true},
                                        {"E8601DT", "yyyy-MM-dd"}};

const DatePattern* findDatePattern(const QString& name)
{
    const auto* found =
        std::ranges::find_if(datePatterns, [&](const auto& each) { return name == each.name; });
    return found == std::end(datePatterns) ? nullptr : found;
}

const Currency* findCurrency(const QString& name)
{
    const auto* found = std::ranges::find(currencies, name.toStdString(), &Currency::format);
    return found == currencies.end() ? nullptr : found;
}

const QStringList numberFormats{"", "BEST", "F", "Z", "COMMA", "COMMAX", "PERCENT"};
const QStringList clockFormats{"TIME", "TOD", "HHMM"};
const QStringList textFormats{"$", "$CHAR", "$UPCASE"};

/// Rounds a string of digits to its first `kept`, halves away from zero. It may grow by one.
QString roundDigits(const QString& digits, qsizetype kept)
{
    QString rounded = digits.left(kept);
    if (digits[kept] < u'5')
        return rounded;
    for (qsizetype i = kept - 1; i >= 0; --i) {
        const bool carries = rounded[i] == u'9';
        rounded[i] = carries ? u'0' : QChar(rounded[i].unicode() + 1);
        if (!carries)
            return rounded;
    }
    return u'1' + rounded;
}

/// Works on the shortest digits that identify the value, so no binary noise ever shows.
QString formatNumber(const Value& value, ColumnType type, const Format& format, Rounding rounding)
{
    QString plain = toQString(spellBare(value, type));
    if (plain.contains(u'e') || plain.contains(u'n')) {
        const bool roundsToZero = plain.contains("e-") && format.decimals >= 0 && rounding != Rounding::Never;
        if (!roundsToZero)
            return plain;
        plain = QString::number(std::get<double>(value), 'f', QLocale::FloatingPointShortest);
    }
    const bool negative = plain.startsWith(u'-');
    QString whole = plain.mid(negative ? 1 : 0).section(u'.', 0, 0);
    QString fraction = plain.section(u'.', 1);
    if (format.name == "PERCENT") {
        whole += fraction.leftJustified(2, u'0', true);
        fraction.remove(0, 2);
        while (whole.size() > 1 && whole.front() == u'0')
            whole.remove(0, 1);
    }
    if (format.decimals >= 0 && fraction.size() > format.decimals && rounding == Rounding::AsFormatted) {
        const QString digits = roundDigits(whole + fraction, whole.size() + format.decimals);
        whole = digits.chopped(format.decimals);
        fraction = digits.right(format.decimals);
    }
    fraction = fraction.leftJustified(std::max(format.decimals, 0), u'0');

    const Currency* currency = findCurrency(format.name);
    const bool european = format.name == "COMMAX";
    if (currency || format.name.startsWith("COMMA")) {
        for (qsizetype at = whole.size() - 3; at > 0; at -= 3)
            whole.insert(at, european ? u'.' : u',');
    }
    QString text = fraction.isEmpty() ? whole : whole + (european ? u',' : u'.') + fraction;
    if (format.name == "Z")
        text = text.rightJustified(format.width - (negative ? 1 : 0), u'0');
    return (negative ? "-" : "") + (currency ? toQString(currency->sign) : QString()) + text +
           (format.name == "PERCENT" ? "%" : "");
}

QString formatTemporal(int64_t value, ColumnType type, const Format& format)
{
    const int64_t micros = microsOf(value, type);
    const int64_t days = floorDivide(micros, microsPerDay);
    const QString clock = toQString(spell(micros - days * microsPerDay, ColumnType::Time));
    const DatePattern* known = findDatePattern(format.name);
    if (!known)
        return format.name == "HHMM" || format.width == 5 ? clock.left(5) : clock;

    QString pattern = known->pattern;
    if (format.name == "DATE" && format.width >= 11)
        pattern = "dd-MMM-yyyy";
    if (format.width > 0 && format.width < known->longWidth)
        pattern.replace("yyyy", "yy");
    const CivilDate civil = civilDate(days);
    QString day = QLocale::c().toString(QDate(civil.year, civil.month, civil.day), pattern);
    if (known->upperCase)
        day = day.toUpper();
    if (format.name == "DATETIME")
        return day + u':' + clock;
    return format.name == "E8601DT" ? day + u'T' + clock : day;
}

} // namespace

std::optional<Format> Format::split(const QString& text)
{
    static const QRegularExpression pattern(R"(^(\$?(?:[A-Z0-9]*[A-Z])?)(\d{0,3})(?:\.(\d{0,2}))?$)");
    const QRegularExpressionMatch match = pattern.match(text.trimmed().toUpper());
    Format format{match.captured(1), match.captured(2).toInt()};
    if (!text.trimmed().isEmpty() && format.name != "BEST")
        format.decimals = match.captured(3).toInt();

    return match.hasMatch() ? std::optional(format) : std::nullopt;
}

Result<Format> Format::parse(const QString& text)
{
    static const QStringList known = [] {
        QStringList names = numberFormats + clockFormats + textFormats;
        for (const DatePattern& each : datePatterns)
            names.append(each.name);
        for (const Currency& each : currencies)
            names.append(toQString(each.format));
        return names;
    }();
    const std::optional<Format> format = split(text);
    if (!format || !known.contains(format->name))
        return refuse("Unknown format %1.%2", excerpt(text), suggestion(format ? format->name : text, known));
    return *format;
}

Format Format::of(const Column& column)
{
    return column.format.isEmpty() ? Format() : parse(column.format).ValueOr(Format());
}

bool Format::suits(ColumnType type) const
{
    if (name.isEmpty() && decimals < 0)
        return true;
    if (textFormats.contains(name))
        return type == ColumnType::Varchar;
    if (clockFormats.contains(name))
        return type == ColumnType::Time || isTimestamp(type);
    if (findDatePattern(name))
        return type == ColumnType::Date || isTimestamp(type);
    return isNumeric(type);
}

QString clashingCurrencies(const Column& one, const Column& other)
{
    QStringList signs;
    for (const Column* column : {&one, &other}) {
        for (const Currency& currency : currencies) {
            if (column->format.startsWith(toQString(currency.format), Qt::CaseInsensitive))
                signs.append(toQString(currency.sign));
        }
    }
    return signs.size() == 2 && signs[0] != signs[1] ? phrase("%1 and %2", signs[0], signs[1]) : QString();
}

QString describeBytes(std::string_view bytes)
{
    constexpr size_t longestText = 200;
    constexpr size_t longestHex = 32;
    const auto isControl = [](char c) { return static_cast<unsigned char>(c) < ' '; };
    if (bytes.size() <= longestText && std::ranges::none_of(bytes, isControl) &&
        QByteArrayView(bytes).isValidUtf8())
        return toQString(bytes);
    return bytes.size() <= longestHex ? "0x" + QByteArray(bytes).toHex() : byteSize(std::ssize(bytes));
}

QString formatValue(const Value& value, ColumnType type, const Format& format, Rounding rounding)
{
    if (isMissing(value))
        return {};
    if (type == ColumnType::Varbinary)
        return describeBytes(std::get<std::string>(value));
    if (isNumeric(type))
        return formatNumber(value, type, format.suits(type) ? format : Format(), rounding);
    if (type == ColumnType::Varchar || format.name.isEmpty() || !format.suits(type)) {
        const QString plain = toQString(spell(value, type));
        return format.name == "$UPCASE" ? plain.toUpper() : plain;
    }
    return formatTemporal(std::get<int64_t>(value), type, format);
}

Status checkFormat(const QString& format, const Column& column)
{
    ARROW_ASSIGN_OR_RAISE(const Format parsed, Format::parse(format));
    if (!parsed.suits(column.type) && !format.isEmpty())
        return refuse("The format %1 does not suit %2, which is %3.", excerpt(format), column.name,
                      typeName(column.type));
    return Status::OK();
}

QString displayText(const Value& value, const Column& column)
{
    return formatValue(value, column.type, Format::of(column), Rounding::Never);
}

} // namespace casement
