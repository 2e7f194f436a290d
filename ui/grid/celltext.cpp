#include "ui/grid/celltext.h"

namespace casement::ui {
namespace {

/// Up to this many, decimals are filled with zeros, as in a price list.
constexpr qsizetype filledDecimals = 4;

/// Or -1 if it is not plain digits.
qsizetype decimalsOf(const QString& number)
{
    if (number.isEmpty() || number.contains(u'e') || !number.back().isDigit())
        return -1;
    return number.contains(u'.') ? number.size() - number.indexOf(u'.') - 1 : 0;
}

QString visibleText(const std::string& text)
{
    constexpr size_t longest = 300;
    QString shown = excerpt(toQString(std::string_view(text).substr(0, longest * 4)), longest);
    for (qsizetype at = 0; at < shown.size() && shown[at] == u' '; ++at)
        shown[at] = u'·';
    for (qsizetype at = shown.size() - 1; at >= 0 && shown[at] == u' '; --at)
        shown[at] = u'·';
    return shown;
}

} // namespace

CellText::CellText(const View& view, int column, bool labelled)
    : m_column(column), m_labels(labelled ? view.table()->column(column).valueLabels : ValueLabels()),
      m_type(view.table()->column(column).type), m_format(Format::of(view.table()->column(column)))
{
    constexpr int64_t sampled = 30;
    std::vector<int64_t> sample;
    for (int64_t index = 0; index < std::min(sampled, view.rowCount()); ++index) {
        sample.push_back(index);
        sample.push_back(view.rowCount() - 1 - index * std::max<int64_t>(1, view.rowCount() / sampled));
    }
    qsizetype decimals = 0;
    if (m_type == ColumnType::Double && m_labels.isEmpty() &&
        (m_format.name.isEmpty() || m_format.name == "BEST") && m_format.decimals < 0) {
        for (const int64_t row : sample)
            decimals = std::max(decimals, decimalsOf(of(view.value(row, column))));
    }
    m_decimals = decimals;
    for (const int64_t row : sample) {
        if (const QString text = at(view, row); (text + padding(text)).size() > m_longest.size())
            m_longest = text + padding(text);
    }
}

QString CellText::at(const View& view, int64_t row) const
{
    const Table& table = *view.table();
    const int64_t sourceRow = view.sourceRow(row);
    const MissingCode code = table.missingCode(sourceRow, m_column);
    if (m_type == ColumnType::Varbinary && code == 0)
        return describeBytes(table.bytes(sourceRow, m_column));
    const Value value = table.value(sourceRow, m_column);
    const QString missing = code > 0 && isNumeric(m_type) ? toQString(spellMissing(code)) : QString();
    const QString label =
        m_labels.isEmpty() ? QString() : m_labels[code > 0 ? missing : labelKey(value)].toString();
    return !label.isEmpty() ? excerpt(label, 300) : !missing.isEmpty() ? missing : of(value);
}

QString CellText::of(const Value& value) const
{
    if (isMissing(value))
        return holdsBytes(m_type) ? "–" : ".";
    if (m_type == ColumnType::Varchar && m_format.name.isEmpty())
        return visibleText(std::get<std::string>(value));
    const QString text = formatValue(value, m_type, m_format, Rounding::Never);
    if (m_type == ColumnType::Varchar)
        return visibleText(text.toStdString());
    return m_decimals <= filledDecimals ? text + padding(text) : text;
}

QString CellText::padding(const QString& text) const
{
    const qsizetype decimals = decimalsOf(text);
    if (decimals < 0 || decimals >= m_decimals)
        return {};
    return (decimals == 0 ? "." : "") + QString(m_decimals - decimals, u'0');
}

} // namespace casement::ui
