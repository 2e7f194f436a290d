#include "core/base/bytereader.h"
#include "core/formats/excel/compoundfile.h"
#include "core/formats/excel/workbook.h"

#include <QStringDecoder>

#include <arrow/buffer.h>
#include <arrow/io/interfaces.h>

// The records of Excel 95 and 97 to 2003, as [MS-XLS] describes them. FreeXL reads only from a path, and so
// not from inside an archive.
namespace casement::excel {
namespace {

enum RecordType : uint16_t {
    Formula = 0x06,
    End = 0x0a,
    DateSystem = 0x22,
    Password = 0x2f,
    Continuation = 0x3c,
    CodePage = 0x42,
    SheetEntry = 0x85,
    SmallNumbers = 0xbd,
    RichLabel = 0xd6,
    Style = 0xe0,
    SharedStrings = 0xfc,
    SharedLabel = 0xfd,
    Number = 0x203,
    Label = 0x204,
    FlagOrError = 0x205,
    FormulaText = 0x207,
    SmallNumber = 0x27e,
    NumberFormat = 0x41e,
    Begin = 0x809
};

/// With its continuations.
struct Record {
    uint16_t type = 0;
    std::string body;
    /// Where in the body each continuation starts.
    std::vector<size_t> seams;
};

Result<Record> takeRecord(const ByteReader& stream, size_t& at)
{
    Record record{stream.u16(at)};
    do {
        if (!record.body.empty())
            record.seams.push_back(record.body.size());
        record.body += stream.bytes(at + 4, stream.u16(at + 2));
        at += 4 + stream.u16(at + 2);
    } while (at + 4 <= stream.size() && stream.u16(at) == Continuation);
    return stream.overran() ? Result<Record>(truncated()) : record;
}

struct Book {
    std::string stream;
    bool isUnicode = true;
    QString encoding = "windows-1252";
    bool from1904 = false;
    std::vector<std::string> strings;
    std::vector<NumberKind> kinds;
    std::vector<size_t> sheetStarts;

    /// Moves `at` past it.
    QString takeText(const Record& record, const ByteReader& bytes, size_t& at, size_t countBytes) const
    {
        size_t count = bytes.word(std::exchange(at, at + countBytes), countBytes);
        if (!isUnicode)
            return QStringDecoder(encoding).decode(bytes.bytes(std::exchange(at, at + count), count));
        uint8_t flags = bytes.u8(at++);
        size_t extras = (flags & 8) != 0 ? 4 * size_t{bytes.u16(std::exchange(at, at + 2))} : 0;
        extras += (flags & 4) != 0 ? bytes.u32(std::exchange(at, at + 4)) : 0;
        QString text;
        for (auto seam = std::ranges::lower_bound(record.seams, at); count > 0 && !bytes.overran(); --count) {
            // Each continuation says again whether characters take two bytes.
            if (seam != record.seams.end() && *seam == at) {
                flags = bytes.u8(at++);
                ++seam;
            }
            const size_t width = (flags & 1) + 1;
            text += QChar(static_cast<char16_t>(bytes.word(std::exchange(at, at + width), width)));
        }
        at += extras;
        return text;
    }
};

Status readGlobals(Book& book, Workbook& workbook)
{
    const ByteReader stream(book.stream);
    QHash<int, QString> codes;
    for (size_t position = 0;;) {
        ARROW_ASSIGN_OR_RAISE(const Record record, takeRecord(stream, position));
        const ByteReader bytes(record.body);
        size_t at = record.type == SheetEntry ? 6 : record.type == SharedStrings ? 8 : 2;
        switch (record.type) {
        case End: return Status::OK();
        case Password: return refuse("It is encrypted. Save it from Excel without a password.");
        case Begin: book.isUnicode = bytes.u16(0) >= 0x600; break;
        case DateSystem: book.from1904 = bytes.u16(0) == 1; break;
        case CodePage:
            book.encoding = bytes.u16(0) == 10'000 ? "macintosh" : QString("cp%1").arg(bytes.u16(0));
            break;
        case NumberFormat:
            codes[bytes.u16(0)] = book.takeText(record, bytes, at, book.isUnicode ? 2 : 1);
            break;
        case Style: book.kinds.push_back(numberKindOf(bytes.u16(2), codes.value(bytes.u16(2)))); break;
        case SharedStrings:
            while (at < bytes.size() && book.strings.size() < bytes.u32(4) && !bytes.overran())
                book.strings.push_back(book.takeText(record, bytes, at, 2).toStdString());
            break;
        case SheetEntry:
            if (bytes.u8(5) == 0) {
                workbook.sheets.push_back({book.takeText(record, bytes, at, 1), (bytes.u8(4) & 3) != 0});
                book.sheetStarts.push_back(bytes.u32(0));
            }
            break;
        default: break;
        }
        if (bytes.overran())
            return truncated();
    }
}

struct Cell {
    uint16_t row;
    uint16_t column;
    NumberKind kind = NumberKind::Plain;
    std::variant<double, std::string> value;
};

double smallNumber(uint32_t packed)
{
    const double number = (packed & 2) != 0 ? static_cast<int32_t>(packed) >> 2
                                            : std::bit_cast<double>(uint64_t{packed & ~3U} << 32);
    return (packed & 1) != 0 ? number / 100 : number;
}

std::string flagOrError(uint8_t value, bool isError)
{
    static const std::map<uint8_t, std::string> errors{{0x00, "#NULL!"}, {0x07, "#DIV/0!"}, {0x0f, "#VALUE!"},
                                                       {0x17, "#REF!"},  {0x1d, "#NAME?"},  {0x24, "#NUM!"}};
    return !isError ? (value != 0 ? "TRUE" : "FALSE") : errors.contains(value) ? errors.at(value) : "#N/A";
}

Status addCells(const Book& book, const Record& record, std::vector<Cell>& cells)
{
    const ByteReader bytes(record.body);
    const auto add = [&](std::variant<double, std::string> value, size_t styleAt = 4, size_t further = 0) {
        const size_t style = bytes.u16(styleAt);
        cells.push_back({bytes.u16(0), static_cast<uint16_t>(bytes.u16(2) + further),
                         style < book.kinds.size() ? book.kinds[style] : NumberKind::Plain,
                         std::move(value)});
    };
    const auto textAt = [&](size_t at) { return book.takeText(record, bytes, at, 2).toStdString(); };
    switch (record.type) {
    case Number: add(bytes.number<double>(6)); break;
    case SmallNumber:
    case SmallNumbers:
        for (size_t at = 4; at + 6 <= bytes.size(); at += 6)
            add(smallNumber(bytes.u32(at + 2)), at, (at - 4) / 6);
        break;
    case Label:
    case RichLabel: add(textAt(6)); break;
    case FlagOrError: add(flagOrError(bytes.u8(6), bytes.u8(7) != 0)); break;
    case SharedLabel:
        if (bytes.u32(6) >= book.strings.size())
            return damaged(phrase("a cell refers to a text that is not there"));
        add(book.strings[bytes.u32(6)]);
        break;
    case Formula:
        if (bytes.u16(12) != 0xffff)
            add(bytes.number<double>(6));
        else
            add(bytes.u8(6) == 1 || bytes.u8(6) == 2 ? flagOrError(bytes.u8(8), bytes.u8(6) == 2)
                                                     : std::string());
        break;
    case FormulaText:
        if (!cells.empty())
            cells.back().value = textAt(0);
        break;
    default: break;
    }
    return bytes.overran() ? truncated() : Status::OK();
}

Result<SheetText> readSheet(const Book& book, size_t sheet, const SheetText::Settings& settings,
                            const Progress& progress)
{
    const ByteReader stream(book.stream);
    std::vector<Cell> cells;
    // A chart in a sheet has a beginning, an end and cells of its own.
    int depth = 0;
    for (size_t position = book.sheetStarts[sheet]; position == book.sheetStarts[sheet] || depth > 0;) {
        ARROW_RETURN_NOT_OK(progress.check());
        ARROW_ASSIGN_OR_RAISE(const Record record, takeRecord(stream, position));
        depth += record.type == Begin ? 1 : record.type == End ? -1 : 0;
        if (depth == 1)
            ARROW_RETURN_NOT_OK(addCells(book, record, cells));
    }
    std::ranges::stable_sort(cells, {}, [](const Cell& cell) { return std::pair(cell.row, cell.column); });
    SheetText text(settings, book.from1904);
    for (const Cell& cell : cells) {
        if (const auto* number = std::get_if<double>(&cell.value))
            text.addNumber(cell.row, cell.column, *number, cell.kind);
        else
            text.addText(cell.row, cell.column, std::get<std::string>(cell.value));
    }
    text.finish();
    ARROW_RETURN_NOT_OK(text.status());
    return text;
}

} // namespace

Result<Workbook> openXls(const FilePtr& file, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const auto bytes, file->ReadAt(0, file->GetSize().ValueOr(0)));
    ARROW_ASSIGN_OR_RAISE(std::optional<std::string> stream,
                          readCompoundStream(std::string_view(*bytes), {"Workbook", "Book"}));
    if (!stream)
        return refuse("It is an Office file, but an encrypted one or no workbook. Save it without a "
                      "password, or set fileType to document.");
    const auto book = std::make_shared<Book>(std::move(*stream));
    Workbook workbook;
    ARROW_RETURN_NOT_OK(readGlobals(*book, workbook));
    if (!book->isUnicode && !QStringDecoder(book->encoding).isValid())
        return refuse("Its encoding, %1, is not known.", book->encoding);
    workbook.measure = [book, &progress](size_t sheet, const CellRange& range) {
        return readSheet(*book, sheet, {range}, progress).Map([](const SheetText& text) {
            return text.measured();
        });
    };
    workbook.text = [book, &progress](size_t sheet, const SheetText::Settings& settings) {
        return readSheet(*book, sheet, settings, progress).Map([](SheetText text) {
            return Member::ofBytes(std::move(text.text()), {});
        });
    };
    return workbook;
}

} // namespace casement::excel
