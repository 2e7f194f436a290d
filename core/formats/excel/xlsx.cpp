#include "core/base/names.h"
#include "core/formats/excel/package.h"
#include "core/formats/excel/workbook.h"
#include "core/formats/excel/xmlparser.h"
#include "core/source/zip.h"

#include <QRegularExpression>

#include <charconv>

namespace casement::excel {
namespace {

using Attributes = XmlParser::Attributes;

/// What all sheets refer to.
struct Book {
    std::vector<std::string> strings;
    /// By style.
    std::vector<NumberKind> kinds;
    bool from1904 = false;
};

/// XML cannot hold control characters, so Excel writes them like _x000D_.
void unescape(std::string& text)
{
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    if (text.find("_x") == std::string::npos)
        return;
    const QString escaped = toQString(text);
    QString plain;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(escaped)) {
        plain +=
            escaped.mid(done, match.capturedStart() - done) + QChar(match.captured(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    text = (plain + escaped.mid(done)).toStdString();
}

/// Gathers the runs of a string, without their phonetic guides.
struct StringHandler : XmlParser::Handler {
    void start(std::string_view name, const Attributes&) override
    {
        inGuide |= name == "rPh";
        sink = (name == "t" && !inGuide) || name == "v" ? &text : nullptr;
    }

    void end(std::string_view name) override
    {
        inGuide &= name != "rPh";
        sink = nullptr;
    }

    std::string text;
    bool inGuide = false;
};

struct SharedStrings : StringHandler {
    void end(std::string_view name) override
    {
        StringHandler::end(name);
        if (name == "si")
            unescape(strings.emplace_back(std::exchange(text, {})));
    }

    std::vector<std::string> strings;
};

class SheetStream : public ByteStream, StringHandler {
public:
    SheetStream(StreamPtr xml, std::shared_ptr<const Book> book, const SheetText::Settings& settings)
        : m_xml(std::move(xml)), m_book(std::move(book)), m_sheet(settings, m_book->from1904)
    {
    }

    const SheetText& sheet() const { return m_sheet; }

    Result<size_t> readSome(std::span<char> out) override
    {
        std::string& ready = m_sheet.text();
        if (m_taken == ready.size())
            ready.resize(m_taken = 0);
        while (ready.empty() && !m_ended) {
            ARROW_ASSIGN_OR_RAISE(const size_t count, m_xml->fill(m_piece));
            ARROW_RETURN_NOT_OK(m_parser.feed({m_piece.data(), count}));
            ARROW_RETURN_NOT_OK(m_sheet.status());
            if (m_lacksString)
                return damaged(phrase("a cell refers to a text that is not there"));
            m_ended = count == 0 || m_sheet.isDone();
            if (m_ended)
                m_sheet.finish();
        }
        const size_t count = ready.copy(out.data(), out.size(), m_taken);
        m_taken += count;
        return count;
    }

private:
    void start(std::string_view name, const Attributes& attributes) override
    {
        if (name == "c") {
            const int column = columnIn(attributes["r"]);
            m_column = column < 0 ? m_column + 1 : column;
            m_type = attributes["t"];
            m_style = attributes.number("s");
            text.clear();
        } else if (name == "row") {
            m_row = attributes.number("r", m_row + 2) - 1;
            m_column = -1;
        } else {
            StringHandler::start(name, attributes);
        }
    }

    void end(std::string_view name) override
    {
        StringHandler::end(name);
        if (name != "c" || text.empty())
            return;
        if (m_type.empty() || m_type == "n") {
            m_sheet.addNumber(m_row, m_column, text,
                              m_style < m_book->kinds.size() ? m_book->kinds[m_style] : NumberKind::Plain);
        } else if (m_type == "s") {
            size_t index = SIZE_MAX;
            std::from_chars(text.data(), text.data() + text.size(), index);
            m_lacksString |= index >= m_book->strings.size();
            m_sheet.addText(m_row, m_column, m_lacksString ? std::string_view() : m_book->strings[index]);
        } else {
            unescape(text);
            m_sheet.addText(m_row, m_column,
                            m_type != "b"                    ? std::string_view(text)
                            : text == "0" || text == "false" ? "FALSE"
                                                             : "TRUE");
        }
    }

    StreamPtr m_xml;
    std::shared_ptr<const Book> m_book;
    SheetText m_sheet;
    XmlParser m_parser{*this};
    std::vector<char> m_piece = std::vector<char>(XmlParser::pieceBytes);
    size_t m_taken = 0;
    bool m_ended = false;
    bool m_lacksString = false;
    int64_t m_row = -1;
    int m_column = -1;
    std::string m_type;
    size_t m_style = 0;
};

Status readStyles(const Package& package, const QString& part, Book& book)
{
    QHash<int64_t, QString> codes;
    std::string list;
    return package.visit(part, [&](std::string_view name, const Attributes& attributes) {
        if (name == "numFmts" || name == "cellXfs" || name == "cellStyleXfs" || name == "dxfs")
            list = name;
        const int64_t id = attributes.number("numFmtId");
        if (name == "numFmt" && list == "numFmts")
            codes[id] = toQString(attributes["formatCode"]);
        if (name == "xf" && list == "cellXfs")
            book.kinds.push_back(numberKindOf(static_cast<int>(id), codes.value(id)));
    });
}

} // namespace

Result<Workbook> openXlsx(const FilePtr& file, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(std::vector<Member> parts, listZip(file, progress));
    const Package package(std::move(parts), progress);
    ARROW_ASSIGN_OR_RAISE(const auto rootLinks, package.linksOf({}));
    const QString main = partOf(rootLinks, "officeDocument");
    if (!main.endsWith(".xml") || !main.contains("workbook", Qt::CaseInsensitive))
        return refuse("It is an Office file, but no .xlsx workbook. Save a spreadsheet as .xlsx, or set "
                      "fileType to document.");
    ARROW_ASSIGN_OR_RAISE(const auto links, package.linksOf(main));

    Workbook workbook;
    const auto book = std::make_shared<Book>();
    std::vector<Member> sheets;
    ARROW_RETURN_NOT_OK(package.visit(main, [&](std::string_view name, const Attributes& attributes) {
        book->from1904 |=
            name == "workbookPr" && (attributes["date1904"] == "1" || attributes["date1904"] == "true");
        const auto link = std::ranges::find(links, toQString(attributes["id"]), &Package::Link::id);
        if (name == "sheet" && link != links.end() && link->type == "worksheet" && package.find(link->part)) {
            workbook.sheets.push_back(
                {toQString(attributes["name"]), attributes["state"].ends_with("idden")});
            sheets.push_back(*package.find(link->part));
        }
    }));
    ARROW_RETURN_NOT_OK(readStyles(package, partOf(links, "styles"), *book));
    SharedStrings shared;
    ARROW_RETURN_NOT_OK(package.parse(partOf(links, "sharedStrings"), shared));
    book->strings = std::move(shared.strings);

    workbook.measure = [=, &progress](size_t sheet,
                                      const CellRange& range) -> Result<std::optional<std::pair<int, int>>> {
        ARROW_ASSIGN_OR_RAISE(StreamPtr xml, sheets[sheet].open(progress));
        SheetStream stream(std::move(xml), book, {range});
        ARROW_RETURN_NOT_OK(stream.skip());
        return stream.sheet().measured();
    };
    workbook.text = [=](size_t sheet, const SheetText::Settings& settings) {
        Member text = sheets[sheet];
        text.decoders.emplace_back(
            [=](StreamPtr xml) { return std::make_unique<SheetStream>(std::move(xml), book, settings); });
        return text;
    };
    return workbook;
}

} // namespace casement::excel
