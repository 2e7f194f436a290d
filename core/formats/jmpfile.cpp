#include "core/formats/jmpfile.h"

#include "core/base/bytereader.h"
#include "core/base/limits.h"
#include "core/formats/stats/celldecoder.h"
#include "core/source/decompress.h"
#include "core/table/calendar.h"
#include "core/table/chunkbuilder.h"

#include <arrow/buffer.h>
#include <arrow/io/interfaces.h>

#include <cmath>

namespace casement {
namespace {

using namespace std::string_view_literals;

Status unknownLayout(const QString& what)
{
    return refuse("%1 has a layout that is not known. Export the table from JMP as CSV or SAS7BDAT.", what);
}

struct JmpColumn {
    enum Kind { Real, Integer, RowState, FixedText, VariableText };

    QString name;
    Kind kind = Real;
    bool packed = false;
    size_t width = 0;
    Meaning meaning;
    /// What follows the descriptor.
    std::string_view body;
};

Meaning meaningOf(uint8_t display, uint8_t input)
{
    const auto isAmong = [](uint8_t code, std::string_view codes) {
        return codes.find(static_cast<char>(code)) != codes.npos;
    };
    constexpr auto dates = "\x65\x66\x67\x6e\x6f\x70\x71\x72\x75\x76\x7a\x7f\x88\x8b"sv;
    constexpr auto moments = "\x69\x6a\x73\x74\x77\x78\x79\x7b\x7c\x7d\x7e\x80\x81\x86\x87\x89\x8a"sv;
    constexpr auto clocks = "\x6c\x6d\x82"sv;
    const ColumnType type =
        isAmong(display, dates) ? ColumnType::Date
        : isAmong(display, moments) || (isAmong(display, clocks) && isAmong(input, moments))
            ? ColumnType::DateTime
        : display == 0x82 ? ColumnType::Time
                          : ColumnType::Double;
    return {type, microsPerSecond, day1904};
}

Result<JmpColumn> describeColumn(std::string_view stored, CellDecoder& decoder)
{
    const ByteReader bytes(stored);
    const size_t at = 2 + bytes.u16(0);
    JmpColumn column{decoder.label(bytes.bytes(2, at - 2))};
    const auto [storage, role, digits, display, input, size] =
        std::array{bytes.u8(at),     bytes.u8(at + 1), bytes.u8(at + 2),
                   bytes.u8(at + 3), bytes.u8(at + 4), bytes.u8(at + 5)};
    column.body = bytes.bytes(at + 6, stored.size() - at - 6);
    column.packed = storage == 0x09 || storage == 0x0a;
    column.width = input;
    if (storage == 0x01 || storage == 0x0a) {
        column.width = size;
        column.kind = size == 8 ? JmpColumn::Real : JmpColumn::Integer;
        column.meaning = meaningOf(display, input);
    } else if (storage == 0xff || storage == 0xfe || storage == 0xfc) {
        column.kind = JmpColumn::Integer;
    } else if (role == 0x03 && (storage == 0x03 || storage == 0x09)) {
        column.kind = JmpColumn::RowState;
    } else if ((storage == 0x02 || storage == 0x09) && display == 0 && (input > 0 || digits == 0)) {
        column.kind = input > 0 ? JmpColumn::FixedText : JmpColumn::VariableText;
    } else {
        return unknownLayout(phrase("Column %1", column.name));
    }
    if (column.kind == JmpColumn::Integer && column.meaning.type == ColumnType::Double)
        column.meaning.type = ColumnType::Int64;
    const bool isNumber = column.kind == JmpColumn::Real || column.kind == JmpColumn::Integer;
    if (bytes.overran() || (column.kind == JmpColumn::RowState && column.width == 0) ||
        (isNumber && (!std::has_single_bit(column.width) || column.width > 8)))
        return unknownLayout(phrase("Column %1", column.name));
    return column;
}

Result<std::string> unpack(std::string_view body, Progress& progress)
{
    const ByteReader bytes(body);
    const size_t at = std::min(body.find("\xef\xbe\xfe\xca"), body.size()) + 4;
    Member stream = Member::ofBytes(std::string(bytes.bytes(at + 16, bytes.word(at, 8))), {});
    stream.decoders.emplace_back(gzipStream);
    const uint64_t size = bytes.word(at + 8, 8);
    if (bytes.overran() || size > INT32_MAX)
        return truncated();
    ARROW_ASSIGN_OR_RAISE(const StreamPtr opened, stream.open(progress));
    ARROW_ASSIGN_OR_RAISE(std::string content, opened->readUpTo(size + 1));
    return content.size() == size ? Result<std::string>(std::move(content)) : truncated();
}

using Texts = std::optional<std::vector<std::string_view>>;

/// An index for each row, and then each distinct text once.
Texts pooledTexts(const ByteReader& bytes, size_t rows)
{
    const size_t indexBytes = bytes.u8(25);
    const size_t lengthBytes = bytes.u8(26 + rows * indexBytes);
    if (!std::has_single_bit(indexBytes) || !std::has_single_bit(lengthBytes))
        return std::nullopt;
    std::vector<std::string_view> pool(1);
    for (size_t at = 27 + rows * indexBytes; at < bytes.size() && !bytes.overran();
         at += lengthBytes + pool.back().size())
        pool.push_back(bytes.bytes(at + lengthBytes, bytes.word(at, lengthBytes)));
    std::vector<std::string_view> texts;
    for (size_t row = 0; row < rows; ++row) {
        const uint64_t index = bytes.word(26 + row * indexBytes, indexBytes);
        if (index >= pool.size() || bytes.overran())
            return std::nullopt;
        texts.push_back(pool[index]);
    }
    return texts;
}

/// A length for each row, and then the texts, which end the column.
Texts listedTexts(const ByteReader& bytes, size_t rows, bool packed)
{
    uint64_t at = 8;
    if (!packed) {
        at = 14 + bytes.word(6, 8) + 2;
        at += 4 + uint64_t{bytes.u32(at)} + 8;
    }
    const size_t lengthBytes = bytes.u8(at);
    const ByteReader lengths(bytes.bytes(at + 5, rows * lengthBytes));
    if (bytes.overran() || !std::has_single_bit(lengthBytes))
        return std::nullopt;
    std::vector<std::string_view> texts;
    at += 5 + lengths.size();
    for (size_t row = 0; row < rows; ++row, at += texts.back().size())
        texts.push_back(bytes.bytes(at, lengths.word(row * lengthBytes, lengthBytes)));
    return at == bytes.size() && !bytes.overran() ? Texts(texts) : std::nullopt;
}

Texts cellsOf(const JmpColumn& column, std::string_view body, size_t rows)
{
    const ByteReader bytes(body);
    if (column.kind == JmpColumn::VariableText)
        return column.packed && bytes.word(0, 8) == body.size() ? pooledTexts(bytes, rows)
                                                                : listedTexts(bytes, rows, column.packed);
    if (rows > body.size() / column.width)
        return std::nullopt;
    std::vector<std::string_view> cells;
    for (size_t at = body.size() - rows * column.width; at < body.size(); at += column.width)
        cells.push_back(body.substr(at, column.width));
    return cells;
}

Value numberIn(std::string_view cell)
{
    const uint64_t bits = ByteReader(cell).word(0, cell.size());
    if (cell.size() == sizeof(double))
        return realValue(std::bit_cast<double>(bits));
    const int64_t half = int64_t{1} << (8 * cell.size() - 1);
    const int64_t integer = (static_cast<int64_t>(bits) ^ half) - half;
    return integer == 1 - half ? Value() : integer;
}

Result<Chunk> readColumn(const JmpColumn& column, size_t rows, CellDecoder& decoder, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const std::string unpacked,
                          column.packed ? unpack(column.body, progress) : std::string());
    const Texts cells = cellsOf(column, column.packed ? unpacked : column.body, rows);
    if (!cells)
        return unknownLayout(phrase("Column %1", column.name));
    ChunkBuilder builder(column.kind <= JmpColumn::Integer ? ColumnType::Double : ColumnType::Varchar);
    for (const std::string_view cell : *cells) {
        if (column.kind <= JmpColumn::Integer) {
            builder.add(numberIn(cell));
        } else if (column.kind == JmpColumn::RowState) {
            builder.addText(spell(std::string(cell), ColumnType::Varbinary));
        } else {
            ARROW_ASSIGN_OR_RAISE(const std::string_view text,
                                  decoder.decode(cell.substr(0, cell.find('\0'))));
            builder.addText(text);
        }
    }
    return builder.finish();
}

/// The directory is the count of columns, and then offsets of which the first points just past itself.
Result<std::vector<std::string_view>> findColumns(std::string_view file, size_t from, uint64_t count)
{
    const ByteReader bytes(file);
    for (size_t at = from; count > 0 && count <= limits::columns && at + 4 + 8 * count <= file.size(); ++at) {
        if (bytes.u32(at) != count || bytes.word(at + 4, 8) != at + 4 + 8 * count)
            continue;
        std::vector<std::string_view> columns;
        for (size_t index = 0; index < count; ++index) {
            const uint64_t begin = bytes.word(at + 4 + 8 * index, 8);
            columns.push_back(bytes.bytes(
                begin, (index + 1 < count ? bytes.word(at + 12 + 8 * index, 8) : file.size()) - begin));
        }
        return bytes.overran() ? Result<std::vector<std::string_view>>(truncated()) : columns;
    }
    return unknownLayout(phrase("It"));
}

} // namespace

Result<TypedFile> openJmpFile(const OpenRequest& request)
{
    constexpr size_t headerBytes = 32;
    ARROW_ASSIGN_OR_RAISE(const FilePtr file, request.member.randomAccess(request.progress));
    ARROW_ASSIGN_OR_RAISE(const std::shared_ptr<arrow::Buffer> buffer,
                          file->ReadAt(0, file->GetSize().ValueOr(0)));
    const std::string_view content(*buffer);
    const size_t marker = content.find("utf-8\0\7\0\10\0\0\0"sv) + 6;
    if (marker < headerBytes)
        return unknownLayout(phrase("It"));
    const ByteReader header(content.substr(marker - headerBytes));
    TypedFile typed{.rows = static_cast<int64_t>(std::min<uint64_t>(header.word(0, 8), INT32_MAX))};
    ARROW_ASSIGN_OR_RAISE(const std::vector<std::string_view> stored,
                          findColumns(content, marker, header.u32(8)));

    CellDecoder decoder("UTF-8");
    std::vector<JmpColumn> columns;
    for (const std::string_view bytes : stored) {
        ARROW_ASSIGN_OR_RAISE(const JmpColumn column, describeColumn(bytes, decoder));
        typed.columns.push_back({column.name,
                                 column.kind <= JmpColumn::Integer ? ColumnType::Double : ColumnType::Varchar,
                                 column.kind == JmpColumn::RowState ? phrase("Row state") : QString()});
        typed.meanings.push_back(column.meaning);
        columns.push_back(column);
    }
    typed.read = [buffer, columns, rows = typed.rows, &progress = request.progress](
                     size_t, const std::vector<bool>& wanted, const TypedFile::Emit& emit) -> Status {
        CellDecoder cells("UTF-8");
        Batch batch{rows, std::vector<Chunk>(wanted.size())};
        for (size_t index = 0; index < wanted.size() && rows > 0; ++index) {
            ARROW_ASSIGN_OR_RAISE(batch.chunks[index], wanted[index]
                                                           ? readColumn(columns[index], rows, cells, progress)
                                                           : Chunk());
        }
        return emit(std::move(batch)).status();
    };
    return typed;
}

} // namespace casement
