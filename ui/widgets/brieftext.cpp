#include "ui/widgets/brieftext.h"

#include <QLocale>

#include <cmath>

namespace casement::ui {

QString roundedText(const Value& value, int digits)
{
    if (const auto* integer = std::get_if<int64_t>(&value))
        return grouped(*integer);
    if (isMissing(value))
        return ".";
    const double real = std::get<double>(value);
    const int wholeDigits =
        std::abs(real) >= 1 && std::abs(real) < 1e15 ? static_cast<int>(std::log10(std::abs(real))) + 1 : 0;
    return QLocale(QLocale::English).toString(real, 'g', std::max(digits, wholeDigits));
}

QString briefText(const Value& value, const Column& column)
{
    if (isMissing(value))
        return phrase("(missing)");
    if (column.type == ColumnType::Double && column.format.isEmpty())
        return roundedText(value);
    return excerpt(formatValue(value, column.type, Format::of(column), Rounding::AsFormatted), 80);
}

QString tickText(const Value& value, const Column& column)
{
    return briefText(value, column).remove(" 00:00:00");
}

} // namespace casement::ui
