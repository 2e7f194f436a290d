#include "core/csv/rowparser.h"

#include "core/base/limits.h"
#include "core/table/literal.h"

#include <algorithm>

namespace casement::csv {
namespace {

constexpr size_t npos = std::string_view::npos;

/// How many lines a cell with undoubled quotes may span.
constexpr size_t looseCellLines = 10;

bool isLineEnd(char c)
{
    return c == '\n' || c == '\r';
}

size_t pastLineEnd(std::string_view text, size_t at)
{
    return at == text.size() ? at : at + (text.substr(at).starts_with("\r\n") ? 2 : 1);
}

} // namespace

size_t lengthOfLines(std::string_view text, size_t lines)
{
    size_t at = 0;
    for (; lines > 0; --lines) {
        at = std::find_if(text.begin() + at, text.end(), isLineEnd) - text.begin();
        if (at == text.size())
            return npos;
        at = pastLineEnd(text, at);
    }
    return at;
}

size_t Row::filledCount() const
{
    return std::ranges::count_if(fields, [](const Field& field) { return !trimBlanks(field.text).empty(); });
}

bool Row::isBlank() const
{
    return std::ranges::all_of(
        fields, [](const Field& field) { return !field.quoted && trimBlanks(field.text).empty(); });
}

RowParser::RowParser(Dialect dialect, size_t width) : m_dialect(std::move(dialect)), m_width(width)
{
    for (const char c : {'\r', '\n', m_dialect.delimiter.front(), m_dialect.escape})
        m_stopsPlainField[static_cast<uint8_t>(c)] = c != '\0';
}

RowParser::Outcome RowParser::parse(std::string_view text, bool final, Row& row) const
{
    const bool atLimit = text.size() > limits::rowBytes;
    text = text.substr(0, limits::rowBytes);
    // At the limit a quote still open is a stray one, but the row itself must have ended.
    const Step step = readOrRepair(text, final || atLimit, row);
    if (step != Step::Done)
        return step == Step::TooWide ? Outcome::TooWide : Outcome::NeedsMore;
    if (atLimit && row.raw.size() == text.size())
        return Outcome::TooLong;
    finishFields(row);
    return Outcome::Done;
}

RowParser::Step RowParser::readOrRepair(std::string_view text, bool final, Row& row) const
{
    const Step strict = read(text, final, Repair::None, row);
    const bool wellFormed = strict == Step::Done;
    if (strict != Step::Malformed && (!wellFormed || m_width == 0 || row.fields.size() == m_width))
        return strict;
    const size_t lineLength = lengthOfLines(text, 1);
    if (wellFormed && lineLength >= row.raw.size())
        return strict;
    if (!final && lengthOfLines(text, wellFormed ? 2 : 1) == npos)
        return Step::NeedsMore;

    Row repaired;
    if (repairLine(text.substr(0, lineLength), repaired) == Step::TooWide)
        return Step::TooWide;
    const bool fits = m_width == 0 || repaired.fields.size() == m_width;
    if (wellFormed) {
        // Two stray quotes can pair up across lines. The wrong number of fields gives them away.
        if (fits && rowsFollow(text, 1))
            row = std::move(repaired);
        return Step::Done;
    }
    if (!fits) {
        const size_t window = lengthOfLines(text, looseCellLines);
        if (window == npos && !final)
            return Step::NeedsMore;
        if (read(text.substr(0, window), true, Repair::LooseClose, row) == Step::Done &&
            row.fields.size() == m_width)
            return Step::Done;
    }
    row = std::move(repaired);
    return Step::Done;
}

/// Takes whichever repair comes nearer to the right number of fields.
RowParser::Step RowParser::repairLine(std::string_view line, Row& row) const
{
    const Step step = read(line, true, Repair::LooseClose, row);
    if (step != Step::Done || row.fields.size() >= m_width)
        return step;
    Row plain;
    if (read(line, true, Repair::PlainText, plain) == Step::Done &&
        plain.fields.size() + row.fields.size() < 2 * m_width && plain.fields.size() > row.fields.size())
        row = std::move(plain);
    return Step::Done;
}

RowParser::Step RowParser::read(std::string_view text, bool final, Repair repair, Row& row) const
{
    row.fields.clear();
    row.strayQuote = false;
    const size_t delimiterSize = m_dialect.delimiter.size();
    for (size_t at = 0;; at += delimiterSize) {
        while (m_dialect.mergeDelimiters && isDelimiterAt(text, at))
            at += delimiterSize;
        const size_t open = skipBlanks(text, at);
        size_t close = npos;
        if (m_dialect.quote != '\0' && open < text.size() && text[open] == m_dialect.quote) {
            const Step step = findClose(text, open, final, close);
            if (step == Step::NeedsMore || (step == Step::Malformed && repair == Repair::None))
                return step;
            row.strayQuote = row.strayQuote || step == Step::Malformed;
            if (step == Step::Malformed && repair == Repair::LooseClose)
                close = findLooseClose(text, open, row.fields.size() + 1 >= m_width);
        }
        const size_t end = close == npos ? findPlainEnd(text, at) : skipBlanks(text, close + 1);
        if (close != npos)
            row.fields.push_back({text.substr(open + 1, close - open - 1), true});
        else if (end > at || !m_dialect.mergeDelimiters || row.fields.empty())
            row.fields.push_back({text.substr(at, end - at)});
        at = end;

        if (at == text.size() && !final)
            return Step::NeedsMore;
        if (at == text.size() || isLineEnd(text[at])) {
            row.raw = text.substr(0, pastLineEnd(text, at));
            return Step::Done;
        }
        // Stray quotes on every line would otherwise chain the whole file into one row.
        const bool farTooWide = m_width > 0 && row.fields.size() == 2 * m_width + 8;
        if (farTooWide && repair == Repair::None && lengthOfLines(text.substr(0, at), 1) != npos)
            return Step::Malformed;
        if (row.fields.size() >= limits::columns)
            return Step::TooWide;
    }
}

RowParser::Step RowParser::findClose(std::string_view text, size_t open, bool final, size_t& close) const
{
    for (size_t at = open + 1;;) {
        const size_t quote = text.find(m_dialect.quote, at);
        if (at == open + 1 && std::min(quote, text.size()) - open > suspiciousCellBytes &&
            rowsFollow(text.substr(open, suspiciousCellBytes), convincingLines))
            return Step::Malformed;
        if (quote == npos)
            return final ? Step::Malformed : Step::NeedsMore;
        size_t escapes = 0;
        while (m_dialect.escape != '\0' && quote - escapes > at &&
               text[quote - escapes - 1] == m_dialect.escape)
            ++escapes;
        if (escapes % 2 == 1) {
            at = quote + 1;
        } else if (quote + 1 < text.size() && text[quote + 1] == m_dialect.quote) {
            at = quote + 2;
        } else if (const size_t next = skipBlanks(text, quote + 1); endsFieldAt(text, next)) {
            close = quote;
            return Step::Done;
        } else {
            return !final && text.size() - next < m_dialect.delimiter.size() ? Step::NeedsMore
                                                                             : Step::Malformed;
        }
    }
}

/// The first quote that ends a field. One that ends a line in the middle of a row is part of the cell.
size_t RowParser::findLooseClose(std::string_view text, size_t open, bool lastField) const
{
    for (size_t at = text.find(m_dialect.quote, open + 1); at != npos;
         at = text.find(m_dialect.quote, at + 1)) {
        const size_t next = skipBlanks(text, at + 1);
        if (isDelimiterAt(text, next) ||
            (endsFieldAt(text, next) && (lastField || pastLineEnd(text, next) == text.size())))
            return at;
    }
    return npos;
}

size_t RowParser::findPlainEnd(std::string_view text, size_t at) const
{
    for (; at < text.size(); ++at) {
        if (!m_stopsPlainField[static_cast<uint8_t>(text[at])])
            continue;
        if (endsFieldAt(text, at))
            break;
        if (text[at] == m_dialect.escape && at + 1 < text.size() && !isLineEnd(text[at + 1]))
            ++at;
    }
    return at;
}

size_t RowParser::skipBlanks(std::string_view text, size_t at) const
{
    while (at < text.size() && isBlank(text[at]) && !isDelimiterAt(text, at))
        ++at;
    return at;
}

bool RowParser::isDelimiterAt(std::string_view text, size_t at) const
{
    const std::string& delimiter = m_dialect.delimiter;
    return at < text.size() && text[at] == delimiter.front() &&
           (delimiter.size() == 1 || text.substr(at).starts_with(delimiter));
}

bool RowParser::endsFieldAt(std::string_view text, size_t at) const
{
    return at == text.size() || isLineEnd(text[at]) || isDelimiterAt(text, at);
}

/// Whether each of the `lines` lines after the first has the right number of fields by itself.
bool RowParser::rowsFollow(std::string_view text, size_t lines) const
{
    Row row;
    size_t at = lengthOfLines(text, 1);
    for (; m_width > 1 && lines > 0 && at < text.size(); --lines, at += row.raw.size()) {
        const std::string_view rest = text.substr(at);
        if (repairLine(rest.substr(0, lengthOfLines(rest, 1)), row) != Step::Done ||
            row.fields.size() != m_width)
            return false;
    }
    return lines == 0;
}

void RowParser::finishFields(Row& row) const
{
    if (Field& last = row.fields.back(); m_dialect.padding != '\0' && !last.quoted)
        last.text = last.text.substr(0, last.text.find_last_not_of(m_dialect.padding) + 1);
    for (Field& field : row.fields) {
        if (m_dialect.stripBlanks && !field.quoted)
            field.text = trimBlanks(field.text);
        else if (m_dialect.spaceAfterDelimiter && !field.quoted && &field != row.fields.data() &&
                 field.text.starts_with(' '))
            field.text.remove_prefix(1);
    }
}

void RowParser::appendValue(const Field& field, std::string& out) const
{
    const std::string_view text = field.text;
    if (!field.quoted && m_dialect.escape == '\0') {
        out.append(text);
        return;
    }
    for (size_t at = 0; at < text.size(); ++at) {
        const char next = at + 1 < text.size() ? text[at + 1] : '\n';
        const bool doubled = field.quoted && text[at] == m_dialect.quote && next == m_dialect.quote;
        const bool escaped =
            m_dialect.escape != '\0' && text[at] == m_dialect.escape &&
            (next == m_dialect.quote || next == m_dialect.escape || isDelimiterAt(text, at + 1));
        at += doubled || escaped ? 1 : 0;
        out.push_back(text[at]);
    }
}

} // namespace casement::csv
