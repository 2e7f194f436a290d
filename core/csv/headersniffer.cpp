#include "core/csv/headersniffer.h"

#include <set>

namespace casement::csv {
namespace {

constexpr size_t mostTitleRows = 60;
constexpr size_t mostHeaderRows = 4;

bool isYear(std::string_view cell)
{
    cell = trimBlanks(cell);
    return cell.size() == 4 && std::ranges::all_of(cell, isDigit) && cell >= "1800" && cell <= "2100";
}

bool hasValue(const Row& row)
{
    return std::ranges::any_of(row.fields, [](const Field& field) { return isValue(kindOf(field.text)); });
}

bool namesAreDistinct(const Row& row)
{
    std::set<std::string_view> seen;
    return std::ranges::all_of(row.fields, [&](const Field& field) {
        return seen.insert(field.text).second && !field.text.empty();
    });
}

class HeaderSniffer {
public:
    HeaderSniffer(const Sample& sample, const ImportOptions& options)
        : m_rows(sample.rows), m_width(sample.width), m_options(options)
    {
    }

    HeaderRows run()
    {
        HeaderRows header{m_options.skipRows ? nextFilled(0) : findTop()};
        if (header.first == m_rows.size())
            return header;
        learnColumns(header.first + 1);
        const bool named = m_options.getNames.value_or(m_options.headerRows.value_or(1) > 0);
        if (!named)
            return header;
        const bool chosen = m_options.getNames || m_options.headerRows;
        const bool headerAbove = !m_options.skipRows && isSparseHeaderAbove(header.first);
        if (isData(m_rows[header.first])) {
            if (headerAbove)
                --header.first;
            else if (!chosen)
                return header;
        } else if (headerAbove && !m_options.headerRows && isGroupHeader(header.first - 1)) {
            return {header.first - 1, 2};
        }
        header.count = std::min<size_t>(std::max<int64_t>(1, m_options.headerRows.value_or(1)),
                                        m_rows.size() - header.first);
        while (!m_options.headerRows && header.count < mostHeaderRows &&
               continuesHeader(header.first + header.count))
            ++header.count;
        return header;
    }

private:
    size_t nextFilled(size_t index) const
    {
        while (index < m_rows.size() && m_rows[index].isBlank())
            ++index;
        return index;
    }

    /// A header that starts with # is the last such line, and data follows it.
    bool isComment(size_t index) const
    {
        const Row& row = m_rows[index];
        if (m_options.comment)
            return *m_options.comment != '\0' && row.raw.starts_with(*m_options.comment);
        if (!startsLikeComment(row))
            return false;
        if (row.fields.size() != m_width || m_width == 1)
            return m_width > 1 || row.raw.starts_with("# ");
        const size_t next = nextFilled(index + 1);
        if (next == m_rows.size() || startsLikeComment(m_rows.back()))
            return false;
        return startsLikeComment(m_rows[next]) || (!hasValue(m_rows[next]) && hasValue(m_rows.back()));
    }

    /// The first row of the table, below any titles.
    size_t findTop()
    {
        std::vector<size_t> filled;
        for (const Row& row : m_rows) {
            if (row.fields.size() == m_width && !row.isBlank())
                filled.push_back(row.filledCount());
        }
        std::ranges::sort(filled);
        const size_t typical = filled.empty() ? 1 : filled[filled.size() * 3 / 4];
        const auto isFull = [&](size_t index) {
            const size_t count = m_rows[index].filledCount();
            return !isComment(index) && count > typical / 2 && count >= std::min<size_t>(2, typical);
        };

        size_t first = nextFilled(0);
        while (first < m_rows.size() && isComment(first))
            first = nextFilled(first + 1);
        size_t top = first;
        while (top < m_rows.size() && !isFull(top))
            ++top;
        if (top == m_rows.size() || top > first + mostTitleRows)
            return first < m_rows.size() ? first : nextFilled(0);
        return m_width == 1 ? first : belowWideTitles(top);
    }

    /// Titles with delimiters in them, and lists of settings, give way to a clear header further down.
    size_t belowWideTitles(size_t top)
    {
        size_t regularAbove = 0;
        for (size_t index = top + 1; index < std::min(m_rows.size() - 1, top + mostTitleRows); ++index) {
            const Row& above = m_rows[index - 1];
            regularAbove += above.fields.size() == m_width && above.filledCount() > m_width / 2 ? 1 : 0;
            const size_t below = m_rows.size() - index - 1;
            if (regularAbove > (m_width == 2 ? std::min<size_t>(below, 10) : 1))
                break;
            const Row& row = m_rows[index];
            if ((regularAbove > 0 && !above.isBlank()) || row.fields.size() != m_width ||
                row.filledCount() <= m_width / 2 || hasValue(row))
                continue;
            learnColumns(index + 1);
            const bool farNarrower =
                regularAbove == 0 && m_rows[top].fields.size() != m_width && above.isBlank();
            if (namesTypedColumns(row) > 0 || farNarrower)
                return index;
        }
        return top;
    }

    /// Finds the columns in which nearly every cell from `first` down is a number, or is a date.
    void learnColumns(size_t first)
    {
        constexpr size_t judgedRows = 24;
        std::vector<std::array<int, 4>> counts(m_width);
        m_yearColumns.assign(m_width, true);
        // The rows just below may be more of the header, so they count only if there are no others.
        const size_t rest = m_rows.size() - std::min(first, m_rows.size());
        first += rest > 2 * mostHeaderRows ? mostHeaderRows - 1 : rest > 2 ? 1 : 0;
        for (size_t index = first; index < std::min(m_rows.size(), first + judgedRows); ++index) {
            const Row& row = m_rows[index];
            for (size_t column = 0; row.fields.size() == m_width && column < m_width; ++column) {
                const CellKind kind = kindOf(row.fields[column].text);
                ++counts[column][static_cast<size_t>(kind)];
                if (kind == CellKind::Number && !isYear(row.fields[column].text))
                    m_yearColumns[column] = false;
            }
        }
        m_kinds.clear();
        for (const auto& [missing, numbers, temporals, texts] : counts) {
            const int most = std::max(numbers, temporals);
            const bool typed = most > 0 && most >= 4 * (texts + std::min(numbers, temporals));
            m_kinds.push_back(!typed                ? CellKind::Text
                              : numbers > temporals ? CellKind::Number
                                                    : CellKind::Temporal);
        }
    }

    /// How many typed columns have a cell of another kind in this row.
    size_t namesTypedColumns(const Row& row) const
    {
        size_t count = 0;
        for (size_t column = 0; column < std::min(m_width, row.fields.size()); ++column) {
            const CellKind kind =
                isValue(m_kinds[column]) ? kindOf(row.fields[column].text) : CellKind::Missing;
            count += kind != CellKind::Missing && kind != m_kinds[column] ? 1 : 0;
        }
        return count;
    }

    /// Whether the row plainly is data.
    bool isData(const Row& row) const
    {
        size_t values = 0;
        size_t years = 0;
        size_t yearsOverOthers = 0;
        size_t counting = 0;
        for (size_t column = 0; column < std::min(m_width, row.fields.size()); ++column) {
            const std::string_view cell = row.fields[column].text;
            if (!isValue(kindOf(cell)) || (m_rows.size() > 1 && !isValue(m_kinds[column])))
                continue;
            ++values;
            years += isYear(cell) ? 1 : 0;
            yearsOverOthers += isYear(cell) && !m_yearColumns[column] ? 1 : 0;
            counting += cell == std::to_string(column - 1) ? 1 : 0;
        }
        if (m_rows.size() == 1)
            return 2 * values > row.fields.size() && years < values;
        // pandas writes ",0,1,2" for a table without names.
        const bool numbered = row.fields.front().text.empty() && counting == m_width - 1;
        return values > 0 && 4 * namesTypedColumns(row) < values && !numbered &&
               !(years == values && yearsOverOthers > 0);
    }

    bool isSparseHeaderAbove(size_t index) const
    {
        if (index == 0 || m_rows[index - 1].isBlank() || isComment(index - 1))
            return false;
        const Row& above = m_rows[index - 1];
        return (above.fields.size() == m_width || above.filledCount() >= 2) && !isData(above);
    }

    /// "control,,fire," over "X,Y,X,Y".
    bool isGroupHeader(size_t index) const
    {
        const Row& row = m_rows[index];
        return row.fields.size() == m_width && row.filledCount() >= 2 &&
               !namesAreDistinct(m_rows[index + 1]) && namesTypedColumns(m_rows[index + 1]) > 0;
    }

    /// Units or sub-headings: words over most typed columns, where a row of data would have values.
    bool continuesHeader(size_t index) const
    {
        if (index + 2 >= m_rows.size() || m_rows[index].fields.size() != m_width || hasValue(m_rows[index]))
            return false;
        const size_t typed = std::ranges::count_if(m_kinds, isValue);
        std::set<std::string_view> words;
        for (size_t column = 0; column < m_width; ++column) {
            if (isValue(m_kinds[column]) && kindOf(m_rows[index].fields[column].text) == CellKind::Text)
                words.insert(m_rows[index].fields[column].text);
        }
        return words.size() >= 2 && 2 * namesTypedColumns(m_rows[index]) >= typed;
    }

    const std::vector<Row>& m_rows;
    size_t m_width;
    const ImportOptions& m_options;
    std::vector<CellKind> m_kinds;
    std::vector<bool> m_yearColumns;
};

} // namespace

HeaderRows sniffHeader(const Sample& sample, const ImportOptions& options)
{
    return HeaderSniffer(sample, options).run();
}

QStringList joinNames(std::span<const Row> rows, const Dialect& dialect)
{
    const RowParser parser(dialect, 0);
    QStringList names;
    for (const Row& row : rows) {
        names.resize(std::max<qsizetype>(names.size(), std::ssize(row.fields)));
        const QStringList above = names;
        QString spanning;
        for (qsizetype column = 0; column < std::ssize(row.fields); ++column) {
            std::string value;
            parser.appendValue(row.fields[column], value);
            const QString part =
                rows.size() > 1 || trimBlanks(value).empty() ? toQString(value).trimmed() : toQString(value);
            spanning = above[column].isEmpty() ? spanning : above[column];
            if (!part.isEmpty())
                names[column] = spanning.isEmpty() || spanning == part ? part : spanning + u' ' + part;
        }
    }
    return names;
}

} // namespace casement::csv
