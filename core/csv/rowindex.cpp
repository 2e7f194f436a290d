#include "core/csv/rowindex.h"

#include "core/base/limits.h"
#include "core/base/textsearch.h"
#include "core/csv/regularrows.h"
#include "core/import/totals.h"
#include "core/source/encoding.h"

namespace casement::csv {
namespace {

using Outcome = RowParser::Outcome;

/// Whether a row below a blank line at the end is a remark or a total rather than data.
bool isNote(const Row& row, size_t width)
{
    const std::string_view first = trimBlanks(row.fields.front().text);
    if (width < 2 || first.empty() || parseLiteral(first, {.lenient = true}))
        return false;
    const bool sentence = first.find_first_of(" :") != first.npos;
    return row.fields.size() == 1 || (sentence && (row.fields.size() < width || row.filledCount() == 1)) ||
           afterTotalLabel(first).has_value();
}

} // namespace

QString OddLine::reason(size_t width) const
{
    switch (kind) {
    case Kind::Short: return phrase("Too few fields: %1 of %2. The rest are missing.", fields, width);
    case Kind::Long:
        return phrase("Too many fields: %1 where %2 are expected. Added columns hold the surplus.", fields,
                      width);
    case Kind::StrayQuote: return phrase("A quote is unclosed or not doubled. It was kept as a character.");
    case Kind::Comment: return phrase("A comment. Set aside.");
    case Kind::Footer:
        return phrase("A footer below a blank line. Set aside. If it is data, turn skipFooter off.");
    case Kind::RepeatedHeader: return phrase("The header again. Set aside.");
    }
    return {};
}

Status rowLimitError(Outcome outcome, int64_t line)
{
    if (outcome == Outcome::TooLong)
        return refuse("Line %1 is longer than the limit of %2 MB.", line, limits::rowBytes >> 20);
    if (outcome == Outcome::TooWide)
        return refuse("Line %1 has more fields than the limit of %2 columns, or of %3 more than the header.",
                      line, grouped(limits::columns), grouped(limits::surplusFields));
    return Status::OK();
}

void RowIndex::build(TextBlock& block, const Layout& layout, size_t maxRows)
{
    m_block = &block;
    m_layout = &layout;
    m_position = m_rowCount = m_line = m_blankRows = 0;
    m_untidy = m_doubledQuotes = m_inFooter = false;
    m_outcome = Outcome::Done;
    m_oddLines.clear();
    m_appendix.clear();
    m_surplus.clear();

    const Dialect& dialect = layout.dialect;
    const RowParser parser(dialect, layout.width);
    const bool scannable = dialect.delimiter.size() == 1 && !dialect.mergeDelimiters &&
                           dialect.padding == '\0' && !dialect.spaceAfterDelimiter;
    do {
        reserveRows(block.text().size() - m_position);
        if (scannable && !m_inFooter)
            addRegularRows(maxRows);
    } while (m_position < block.text().size() && m_rowCount < maxRows && addOneRow(parser));
    block.setAppendix(m_appendix);
}

Status RowIndex::limitError(int64_t firstLine) const
{
    return rowLimitError(m_outcome, firstLine + m_line);
}

/// Room for the regular rows of `more` bytes, and one rewritten row.
void RowIndex::reserveRows(size_t more)
{
    const size_t width = m_layout->width;
    const size_t rows = m_rowCount + more / width + 1;
    m_beforeRows.reserve(rows, m_rowCount);
    m_rowLines.reserve(rows, m_rowCount);
    m_cellEnds.reserve((rows + 1) * width + TextBlock::padding, m_rowCount * width);
}

void RowIndex::addRegularRows(size_t maxRows)
{
    const Dialect& dialect = m_layout->dialect;
    const RegularRows rows = scanRegularRows({.text = m_block->text(),
                                              .begin = static_cast<uint32_t>(m_position),
                                              .firstLine = m_line,
                                              .width = static_cast<uint32_t>(m_layout->width),
                                              .maxRows = maxRows - m_rowCount,
                                              .delimiter = dialect.delimiter.front(),
                                              .quote = dialect.quote,
                                              .escape = dialect.escape,
                                              .comment = m_layout->comment,
                                              .headerLine = m_layout->headerLine,
                                              .beforeRows = m_beforeRows.data() + m_rowCount,
                                              .rowLines = m_rowLines.data() + m_rowCount,
                                              .cellEnds = m_cellEnds.data() + m_rowCount * m_layout->width});
    m_rowCount += rows.count;
    m_position = rows.end;
    m_line = rows.nextLine;
    m_untidy |= rows.mayHaveQuotesOrBlanks;
    m_doubledQuotes |= rows.mayHaveDoubledQuotes;
}

bool RowIndex::addOneRow(const RowParser& parser)
{
    // Positions have 32 bits, which a block of very short rows under a very wide header could outgrow.
    constexpr size_t largestAppendix = size_t{1} << 30;
    m_outcome = parser.parse(m_block->text().substr(m_position), m_block->final, m_row);
    if (m_outcome == Outcome::Done && (m_row.fields.size() > m_layout->width + limits::surplusFields ||
                                       m_appendix.size() > largestAppendix))
        m_outcome = Outcome::TooWide;
    if (m_outcome != Outcome::Done)
        return false;

    if (m_row.isBlank()) {
        const Footer footer = m_inFooter ? Footer::Yes : footerAt(m_position + m_row.raw.size(), parser);
        if (footer == Footer::CannotTell)
            return false;
        m_inFooter = footer == Footer::Yes;
        ++m_blankRows;
    } else if (m_inFooter) {
        noteOdd(OddLine::Kind::Footer);
    } else if (isComment()) {
        // Its quotes, if it has any, must not take in the lines below.
        m_row.raw = m_row.raw.substr(0, lengthOfLines(m_row.raw, 1));
        noteOdd(OddLine::Kind::Comment);
    } else if (withoutLineEnd(m_row.raw) == m_layout->headerLine) {
        noteOdd(OddLine::Kind::RepeatedHeader);
    } else {
        if (m_row.strayQuote)
            noteOdd(OddLine::Kind::StrayQuote);
        else if (m_row.fields.size() != m_layout->width)
            noteOdd(m_row.fields.size() < m_layout->width ? OddLine::Kind::Short : OddLine::Kind::Long);
        rewriteRow(parser);
    }
    m_position += m_row.raw.size();
    m_line += countLineEnds(m_row.raw);
    return true;
}

void RowIndex::rewriteRow(const RowParser& parser)
{
    const size_t width = m_layout->width;
    const auto end = [&] { return static_cast<uint32_t>(m_block->appendixOffset() + m_appendix.size()); };
    m_beforeRows.data()[m_rowCount] = end() - 1;
    m_rowLines.data()[m_rowCount] = m_line;
    uint32_t* const cellEnds = m_cellEnds.data() + m_rowCount * width;
    for (size_t index = 0; index < width; ++index)
        cellEnds[index] = rewriteField(parser, index < m_row.fields.size() ? m_row.fields[index] : Field());
    for (size_t index = width; index < m_row.fields.size(); ++index) {
        if (m_row.fields[index].text.empty())
            continue;
        m_surplus.resize(std::max(m_surplus.size(), index - width + 1));
        const uint32_t begin = end();
        m_surplus[index - width].push_back(
            {static_cast<uint32_t>(m_rowCount), begin, rewriteField(parser, m_row.fields[index])});
    }
    ++m_rowCount;
}

/// Appends the field and a separator, and returns the separator's position.
uint32_t RowIndex::rewriteField(const RowParser& parser, const Field& field)
{
    const char quote = m_layout->dialect.quote;
    m_value.clear();
    parser.appendValue(field, m_value);
    if (field.quoted || (quote != '\0' && m_value.starts_with(quote))) {
        m_untidy = true;
        m_appendix.push_back(quote);
        for (const char c : m_value) {
            m_appendix.push_back(c);
            if (c == quote) {
                m_appendix.push_back(c);
                m_doubledQuotes = true;
            }
        }
        m_appendix.push_back(quote);
    } else {
        m_appendix.append(m_value);
    }
    m_appendix.push_back('\n');
    return static_cast<uint32_t>(m_block->appendixOffset() + m_appendix.size() - 1);
}

void RowIndex::noteOdd(OddLine::Kind kind)
{
    m_oddLines.push_back({kind, m_line, static_cast<uint32_t>(m_rowCount),
                          static_cast<uint32_t>(m_row.fields.size()), static_cast<uint32_t>(m_position),
                          static_cast<uint32_t>(m_row.raw.size())});
}

/// Unless the user says so, a line such as "#ff0000,red" is data.
bool RowIndex::isComment() const
{
    const char mark = m_layout->comment;
    if (mark == '\0' || !m_row.raw.starts_with(mark))
        return false;
    const size_t fields = m_row.fields.size();
    return m_layout->commentChosen || (fields != m_layout->width && m_layout->width > 1 &&
                                       (fields == 1 || isBlank(m_row.raw[1]) || m_row.raw[1] == mark));
}

RowIndex::Footer RowIndex::footerAt(size_t position, const RowParser& parser) const
{
    constexpr int mostNotes = 40;
    constexpr size_t mostBytes = size_t{1} << 20;
    if (!m_layout->skipFooter)
        return Footer::No;
    const std::string_view text = m_block->text().substr(position);
    Row row;
    int notes = 0;
    for (size_t at = 0; at <= mostBytes; at += row.raw.size()) {
        if (at == text.size())
            return m_block->final ? Footer::Yes : Footer::CannotTell;
        const Outcome outcome = parser.parse(text.substr(at), m_block->final, row);
        if (outcome != Outcome::Done)
            return outcome == Outcome::NeedsMore ? Footer::CannotTell : Footer::No;
        // Of several blank lines, the last is the one that a footer follows.
        if (row.isBlank() ? notes == 0 : !isNote(row, m_layout->width) || ++notes > mostNotes)
            break;
    }
    return Footer::No;
}

Cells RowIndex::cells(size_t field, std::span<const std::string> missingValues)
{
    const size_t width = m_layout->width;
    Cells cells{.count = m_rowCount,
                .text = m_block->text().data(),
                .befores = m_beforeRows.data(),
                .beforeStride = 1,
                .ends = m_cellEnds.data(),
                .endStride = width,
                .untidy = m_untidy || !missingValues.empty(),
                .mayHaveDoubledQuotes = m_doubledQuotes,
                .quote = m_layout->dialect.quote,
                .stripBlanks = m_layout->dialect.stripBlanks,
                .missingValues = missingValues};
    if (field >= width) {
        m_surplusBounds.assign(m_rowCount, 0);
        m_surplusBounds.resize(2 * m_rowCount, 1);
        for (const SurplusCell& cell : m_surplus[field - width]) {
            m_surplusBounds[cell.row] = cell.begin - 1;
            m_surplusBounds[m_rowCount + cell.row] = cell.end;
        }
        cells.befores = m_surplusBounds.data();
        cells.ends = cells.befores + m_rowCount;
        cells.endStride = 1;
    } else if (field > 0) {
        cells.ends += field;
        cells.befores = cells.ends - 1;
        cells.beforeStride = width;
    }
    return cells;
}

} // namespace casement::csv
