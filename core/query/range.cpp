#include "core/query/range.h"

#include "core/query/moments.h"
#include "core/table/formulas.h"

#include <QRegularExpression>
#include <QtNumeric>

namespace casement {
namespace {

QString tabbedText(QString text)
{
    static const QRegularExpression special(R"([\t\r\n]|^")");
    if (looksLikeFormula(text.toStdString()))
        text.prepend(u'\'');
    return text.contains(special) ? u'"' + text.replace(u'"', R"("")") + u'"' : text;
}

void addCell(RangeText& out, const QString& cell, bool isText)
{
    out.tabbed += (isText ? tabbedText(cell) : cell) + u'\t';
    // The marks by which Excel and LibreOffice know a text cell.
    out.html += isText ? R"(<td style="mso-number-format:'\@';white-space:pre" sdnum="1033;0;@">)" : "<td>";
    out.html += cell.toHtmlEscaped() + "</td>";
}

void endRow(RangeText& out)
{
    out.tabbed.back() = u'\n';
    out.html += "</tr><tr>";
}

} // namespace

Result<RangeSummary> summarise(const Range& range, Progress& progress)
{
    RangeSummary summary;
    double sum = 0;
    int64_t exactSum = 0;
    bool exact = true;
    for (const int& column : range.columns) {
        ARROW_RETURN_NOT_OK(progress.check());
        ARROW_ASSIGN_OR_RAISE(const TablePtr cells, range.rows.toTable({&column, 1}, progress));
        for (const BatchPtr& batch : cells->batches())
            summary.values += batch->rows - batch->chunks[0]->GetNullCount();
        if (!isNumeric(cells->column(0).type))
            continue;
        ARROW_ASSIGN_OR_RAISE(const std::vector<Moments> moments,
                              momentsOf(*cells, 0, nullptr, Deviations::Skip, progress));
        summary.numbers += moments[0].count;
        sum += moments[0].sum;
        exact = exact && moments[0].exactSum &&
                !qAddOverflow(exactSum, moments[0].exactSum.value_or(0), &exactSum);
    }
    summary.sum = exact ? Value(exactSum) : realValue(sum);
    return summary;
}

Result<RangeText> spellRange(const Range& range, bool withHeader, Progress& progress)
{
    const Table& table = *range.rows.table();
    RangeText out{{}, "<table><tr>"};
    if (withHeader) {
        for (const int column : range.columns)
            addCell(out, table.column(column).name, true);
        endRow(out);
    }
    for (int64_t row = 0; row < range.rows.rowCount(); ++row) {
        ARROW_RETURN_NOT_OK(progress.check());
        for (const int column : range.columns) {
            const ColumnType type = table.column(column).type;
            addCell(out, toQString(spell(range.rows.value(row, column), type)), holdsBytes(type));
        }
        endRow(out);
    }
    out.tabbed.chop(1);
    out.html.replace(out.html.size() - 4, 4, "</table>");
    return out;
}

} // namespace casement
