#include "core/csv/survey.h"

#include "core/base/limits.h"
#include "core/base/textsearch.h"
#include "core/csv/dialectsniffer.h"
#include "core/csv/headersniffer.h"
#include "core/csv/rowindex.h"
#include "core/import/problemlog.h"
#include "core/source/encoding.h"

namespace casement::csv {
namespace {

constexpr size_t npos = std::string_view::npos;

/// The whole lines of the first 64 KB, or more if those are too few to judge by.
Result<std::string> readHead(const Member& member, const QString& encoding, int64_t skippedLines,
                             Progress& progress)
{
    constexpr size_t wantedLines = 12;
    constexpr size_t enoughBytes = size_t{4} << 20;
    ARROW_ASSIGN_OR_RAISE(const StreamPtr stream, openText(member, encoding, progress, Metering::Off));
    std::string head;
    for (size_t wanted = size_t{64} << 10;; wanted = head.size()) {
        ARROW_ASSIGN_OR_RAISE(const std::string more, stream->readUpTo(wanted));
        head += more;
        if (more.size() < wanted)
            return head;
        const std::string_view whole = std::string_view(head).substr(0, head.size() - 1);
        const bool filled = whole.find_first_not_of(" \t\r\n,;") != npos;
        const size_t lines = skippedLines + (head.size() < enoughBytes ? wantedLines : 1);
        if ((filled || head.size() >= enoughBytes) && lengthOfLines(whole, lines) != npos) {
            const size_t last = whole.find_last_of("\r\n");
            head.resize(last + (head.compare(last, 2, "\r\n") == 0 ? 2 : 1));
            return head;
        }
        if (head.size() >= limits::rowBytes)
            return rowLimitError(RowParser::Outcome::TooLong, countLineEnds(head) + 1);
    }
}

Result<std::string> readDecodedHead(const Member& member, const ImportOptions& options,
                                    const SurveyRequest& request, Survey& survey, Progress& progress)
{
    constexpr uint64_t previewBytes = uint64_t{4} << 20;
    survey.encoding = !request.encoding.isEmpty() ? request.encoding : announcedEncoding(member.head);
    survey.encodingAssumed = survey.encoding.isEmpty();
    if (survey.encodingAssumed)
        survey.encoding = utf8Encoding;
    const int64_t skipped = options.skipRows.value_or(0);
    ARROW_ASSIGN_OR_RAISE(std::string head, readHead(member, survey.encoding, skipped, progress));
    if (survey.encodingAssumed && !checkUtf8(head, 1).ok()) {
        survey.encodingAssumed = false;
        ARROW_ASSIGN_OR_RAISE(survey.encoding,
                              detectEncoding(member, request.preview ? previewBytes : UINT64_MAX, progress));
        return readHead(member, survey.encoding, skipped, progress);
    }
    return head;
}

/// Walks down the lines above the data, and accounts for each.
class Preamble {
public:
    Preamble(std::string_view head, Survey& survey) : m_head(head), m_survey(survey)
    {
        if (head.starts_with("\xef\xbb\xbf"))
            m_offset = 3;
    }

    std::string_view rest() const { return m_head.substr(m_offset); }
    std::string_view nextLine() const { return rest().substr(0, lengthOfLines(rest(), 1)); }
    size_t offset() const { return m_offset; }
    int64_t line() const { return m_line; }

    void pass(std::string_view text)
    {
        m_offset += text.size();
        m_line += countLineEnds(text);
    }

    void report(std::string_view text, const QString& reason)
    {
        m_survey.problems.push_back({.line = m_line, .reason = reason, .text = rawExcerpt(text)});
    }

    /// A line with no reason is counted, but is not a problem.
    void setAside(std::string_view text, const QString& reason = {})
    {
        ++m_survey.setAside;
        if (!reason.isEmpty())
            report(text, reason);
        pass(text);
    }

private:
    std::string_view m_head;
    Survey& m_survey;
    size_t m_offset = 0;
    int64_t m_line = 1;
};

/// Excel's "sep=;".
std::optional<std::string> announcedDelimiter(std::string_view line)
{
    line = withoutLineEnd(line);
    if (line.size() > 2 && line.starts_with('"') && line.ends_with('"'))
        line = line.substr(1, line.size() - 2);
    if (line.size() < 5 || !equalsIgnoringCase(line.substr(0, 4), "sep=") ||
        line.find_first_not_of(line[4], 4) != npos)
        return std::nullopt;
    return std::string(1, line[4]);
}

void takeHeader(std::span<const Row> rows, size_t dataWidth, Preamble& preamble, Survey& survey)
{
    Layout& layout = survey.layout;
    layout.names = joinNames(rows, layout.dialect);
    layout.headerRows = static_cast<int>(rows.size());
    size_t named = layout.names.size();
    while (named > 0 && layout.names[named - 1].isEmpty())
        --named;
    layout.width = std::max(dataWidth, named);
    if (named >= 2)
        layout.headerLine = withoutLineEnd(rows.front().raw);
    if (rows.front().strayQuote)
        preamble.report(rows.front().raw, OddLine{OddLine::Kind::StrayQuote}.reason(layout.width));
    for (const Row& row : rows) {
        if (&row != &rows.front())
            preamble.report(row.raw, phrase("Read as part of the header. If it is data, set headerRows."));
        preamble.pass(row.raw);
    }
}

/// The names in a line that was typed with another delimiter than the rows below it, or none.
QStringList namesWithOtherDelimiter(const Row& line, Dialect dialect, size_t width)
{
    // A short title could well have as many words as there are columns.
    constexpr size_t fewestWords = 6;
    for (const char* delimiter : {",", ";", "\t", "|", " "}) {
        dialect.delimiter = delimiter;
        const Sample split = Sample::of(line.raw, dialect, 0);
        if (split.rows.size() == 1 && split.rows.front().fields.size() == width &&
            width >= (dialect.delimiter == " " ? fewestWords : 2))
            return joinNames(split.rows, dialect);
    }
    return {};
}

/// How many fields the rows have before any empty tail.
size_t filledWidth(std::span<const Row> rows, size_t width)
{
    size_t filled = 0;
    for (const Row& row : rows) {
        for (size_t count = row.fields.size() == width ? width : 0; count > filled; --count)
            filled = row.fields[count - 1].text.empty() ? filled : count;
    }
    return filled;
}

} // namespace

Result<Survey> surveyMember(const Member& member, const ImportOptions& options, const SurveyRequest& request,
                            Progress& progress)
{
    Survey survey;
    ARROW_ASSIGN_OR_RAISE(const std::string head,
                          readDecodedHead(member, options, request, survey, progress));
    Preamble preamble(head, survey);
    if (request.preview)
        survey.rawText = toQString(preamble.rest().substr(0, size_t{64} << 10));
    for (int64_t line = 0; line < options.skipRows.value_or(0) && !preamble.rest().empty(); ++line)
        preamble.setAside(preamble.nextLine());

    std::optional<ImportOptions> announced;
    if (const auto delimiter = announcedDelimiter(preamble.nextLine())) {
        announced.emplace(options).delimiter = options.delimiter.value_or(*delimiter);
        preamble.setAside(preamble.nextLine());
    }
    Layout& layout = survey.layout;
    layout.dialect = sniffDialect(preamble.rest(), announced ? *announced : options);
    layout.comment = options.comment.value_or('#');
    layout.commentChosen = options.comment.has_value();
    layout.skipFooter = options.skipFooter;

    Sample sample = Sample::of(preamble.rest(), layout.dialect, 0);
    if (std::ranges::any_of(
            sample.rows, [&](const Row& row) { return row.strayQuote || row.fields.size() != sample.width; }))
        sample = Sample::of(preamble.rest(), layout.dialect, sample.width);
    if (sample.rows.empty() && !preamble.rest().empty())
        return rowLimitError(RowParser::Outcome::TooWide, preamble.line());
    const HeaderRows header = sniffHeader(sample, options);
    const std::span<const Row> rows(sample.rows);
    survey.empty = header.first == rows.size();

    if (header.count == 0 && header.first > 0 && !survey.empty && !options.getNames &&
        !startsLikeComment(rows[header.first - 1]) && rows[header.first - 1].fields.size() == 1)
        layout.names = namesWithOtherDelimiter(rows[header.first - 1], layout.dialect, sample.width);
    for (const Row& row : rows.first(header.first - (layout.names.isEmpty() ? 0 : 1))) {
        survey.blankRows += row.isBlank() ? 1 : 0;
        survey.hasComments |= startsLikeComment(row);
        preamble.setAside(row.raw, row.isBlank() ? QString()
                                                 : phrase("A title or comment above the table. Set aside."));
    }
    layout.titleLines = preamble.line() - 1;
    layout.width = sample.width;
    if (!layout.names.isEmpty()) {
        layout.headerRows = 1;
        preamble.report(rows[header.first - 1].raw,
                        phrase("Read as the header, though it has another delimiter than the rows. If it is "
                               "a title, set getNames=false."));
        preamble.pass(rows[header.first - 1].raw);
    }
    const std::span<const Row> data = rows.subspan(header.first + header.count);
    if (header.count > 0) {
        const Row& top = rows[header.first];
        if (filledWidth(data, sample.width) > top.fields.size())
            preamble.report(top.raw,
                            phrase("The header names %1 of the %2 columns. The rest are called VarN.",
                                   top.fields.size(), sample.width));
        takeHeader(rows.subspan(header.first, header.count), sample.width, preamble, survey);
    }
    layout.dataOffset = preamble.offset();
    layout.firstDataLine = preamble.line();
    const auto regular = std::ranges::count_if(
        data, [&](const Row& row) { return row.isBlank() || row.fields.size() == layout.width; });
    survey.tabular = layout.width > 1 && 4 * regular >= 3 * std::ssize(data);
    ARROW_RETURN_NOT_OK(checkUtf8(std::string_view(head).substr(0, layout.dataOffset), 1));
    return survey;
}

} // namespace casement::csv
