#include "core/formats/excel/cellrange.h"

#include <QRegularExpression>

namespace casement::excel {

Result<CellRange> CellRange::parse(const QString& text)
{
    static const QRegularExpression pattern(
        R"(^([A-Z]{0,3})([1-9]\d{0,6})?(?::([A-Z]{0,3})([1-9]\d{0,6})?)?$)");
    const QRegularExpressionMatch match = pattern.match(text.toUpper().remove(u'$').remove(u' '));
    CellRange range;
    range.left = std::max(0, columnIn(match.captured(1).toStdString()));
    range.top = std::max(1, match.captured(2).toInt()) - 1;
    if (!match.captured(3).isEmpty())
        range.right = columnIn(match.captured(3).toStdString());
    if (match.hasCaptured(4))
        range.bottom = match.captured(4).toInt() - 1;
    if (!match.hasMatch() || range.right < range.left || range.bottom < range.top)
        return refuse("range takes cells such as A3:F200, A3 or B:D, not \"%1\".", excerpt(text));
    return range;
}

int columnIn(std::string_view reference)
{
    int column = 0;
    for (size_t at = 0;
         at < std::min<size_t>(4, reference.size()) && reference[at] >= 'A' && reference[at] <= 'Z'; ++at)
        column = column * 26 + reference[at] - 'A' + 1;
    return column - 1;
}

} // namespace casement::excel
