#include "core/formats/excel/sheettext.h"

#include "core/table/value.h"

#include <fast_float/fast_float.h>

#include <cmath>

namespace casement::excel {
namespace {

/// 1.204 could be taken for a thousand and more, if text cells have decimal commas. 1.2040 cannot.
bool readsTwoWays(std::string_view number)
{
    const size_t point = number.find('.');
    return point <= 4 && number.size() == point + 4 && number.find('e') == number.npos &&
           number.front() != '0';
}

} // namespace

void SheetText::endLine()
{
    if (m_settings.columns && m_column >= 0)
        m_text.append(std::max(0, m_settings.columns->second - m_column), ',');
    m_text += '\n';
    m_column = -1;
    ++m_row;
}

bool SheetText::moveTo(int64_t row, int column)
{
    constexpr int64_t measuredRows = 2000;
    const CellRange& range = m_settings.range;
    m_done |= row > range.bottom;
    if (isDone() || row < range.top || column < range.left || column > range.right)
        return false;
    if (row < m_row || (row == m_row && column <= m_column) || row >= sheetRows || column >= sheetColumns) {
        m_status = refuse("The cells of row %1 are out of order or outside the sheet.", row + 1);
        return false;
    }
    if (!m_settings.columns) {
        m_measured =
            m_measured ? std::pair(std::min(m_measured->first, column), std::max(m_measured->second, column))
                       : std::pair(column, column);
        m_filledRows += std::exchange(m_row, row) != row ? 1 : 0;
        m_done = m_filledRows > measuredRows;
        return false;
    }
    const int first = m_settings.columns->first;
    if (column < first) {
        m_status = refuse("Row %1 has a value to the left of the table. Set range, such as A1, to include it "
                          "or leave it out.",
                          row + 1);
        return false;
    }
    while (m_row < row)
        endLine();
    m_text.append(column - std::max(first, m_column), ',');
    m_column = column;
    return true;
}

void SheetText::addText(int64_t row, int column, std::string_view text)
{
    if (text.empty() || !moveTo(row, column))
        return;
    if (text.find_first_of(",\"\r\n") == text.npos) {
        m_text += text;
        return;
    }
    m_text += '"';
    for (const char c : text)
        m_text.append(c == '"' ? 2 : 1, c);
    m_text += '"';
}

void SheetText::addNumber(int64_t row, int column, double number, NumberKind kind)
{
    if (const std::optional<std::string> moment =
            kind == NumberKind::Plain ? std::nullopt : spellSerial(number, kind, m_from1904)) {
        addText(row, column, *moment);
        return;
    }
    std::array<char, longestSpelling> buffer{};
    const bool whole = std::abs(number) < 0x1p53 && number == std::floor(number);
    char* end = whole ? spellInteger(buffer.data(), static_cast<int64_t>(number), ColumnType::Int64)
                      : spellDouble(buffer.data(), number);
    if (readsTwoWays({buffer.data(), end}))
        *end++ = '0';
    std::replace(buffer.data(), end, '.', m_settings.decimalMark);
    addText(row, column, {buffer.data(), end});
}

void SheetText::addNumber(int64_t row, int column, std::string_view digits, NumberKind kind)
{
    // Longer ones carry a double's noise, such as 1.1000000000000001.
    constexpr size_t cleanLength = 15;
    const bool isClean = kind == NumberKind::Plain && digits.size() <= cleanLength &&
                         m_settings.decimalMark == '.' && digits.find_first_of("eE") == digits.npos &&
                         !digits.ends_with(".0") && !readsTwoWays(digits);
    double number = 0;
    if (isClean || fast_float::from_chars(digits.begin(), digits.end(), number).ptr != digits.end() ||
        digits.empty())
        addText(row, column, digits);
    else
        addNumber(row, column, number, kind);
}

void SheetText::finish()
{
    if (m_column >= 0)
        endLine();
    m_done = true;
}

} // namespace casement::excel
