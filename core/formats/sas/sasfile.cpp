#include "core/formats/sas/sasfile.h"

#include "core/formats/sas/layout.h"
#include "core/formats/sas/rowcodec.h"
#include "core/formats/stats/celldecoder.h"
#include "core/formats/stats/dialects.h"
#include "core/formats/stats/sascatalog.h"
#include "core/source/encoding.h"
#include "core/table/chunkbuilder.h"

#include <cmath>
#include <deque>

namespace casement {
namespace {

using namespace sas;

struct SasFile {
    FilePtr file;
    Header header;
    Layout layout;
    QString encoding;
    int64_t pagesEach = 1;
};

Result<QString> encodingOf(int code)
{
    static const QMap<int, QString> names{
        {20, "UTF-8"},        {30, "ISO-8859-2"},   {31, "ISO-8859-3"},   {32, "ISO-8859-4"},
        {33, "ISO-8859-5"},   {34, "ISO-8859-6"},   {35, "ISO-8859-7"},   {36, "ISO-8859-8"},
        {37, "ISO-8859-9"},   {39, "windows-874"},  {40, "ISO-8859-15"},  {41, "IBM437"},
        {42, "IBM850"},       {43, "IBM852"},       {44, "IBM857"},       {45, "IBM858"},
        {46, "IBM862"},       {47, "IBM864"},       {48, "IBM865"},       {49, "IBM866"},
        {50, "IBM869"},       {51, "windows-874"},  {69, "macintosh"},    {117, "Big5"},
        {118, "Big5"},        {119, "EUC-TW"},      {123, "Big5"},        {125, "GB18030"},
        {126, "GB18030"},     {134, "EUC-JP"},      {136, "Shift_JIS"},   {138, "Shift_JIS"},
        {140, "EUC-KR"},      {141, "windows-949"}, {142, "windows-949"}, {205, "GB18030"},
        {227, "ISO-8859-14"}, {242, "ISO-8859-13"}, {248, "Shift_JIS"}};
    constexpr int ascii = 28;
    constexpr int latin1 = 29;
    constexpr int any = 204;
    if (code == 0 || code == ascii || code == any)
        return QString();
    if (code >= 60 && code <= 68)
        return findEncoding(QString("windows-%1").arg(1250 + code - 60));
    if (code == latin1 || names.contains(code))
        return findEncoding(names.value(code, "windows-1252"));
    return refuse("Its encoding, which SAS numbers %1, is not known. Set the encoding option.", code);
}

QString formatOf(const Variable& variable, CellDecoder& decoder)
{
    const QString name = decoder.label(variable.formatName);
    if (name.isEmpty() && variable.formatWidth == 0)
        return {};
    const auto unlessZero = [](int number) { return number > 0 ? QString::number(number) : QString(); };
    return name + (name.isEmpty() || !name.back().isDigit() ? unlessZero(variable.formatWidth) : QString()) +
           u'.' + unlessZero(variable.formatDecimals);
}

/// Finds the rows of a run of pages, in order and without the deleted ones.
class RowFinder {
public:
    explicit RowFinder(const SasFile& source)
        : m_source(source), m_header(source.header), m_layout(source.layout)
    {
    }

    /// They last as long as the pages' bytes and this.
    const std::vector<const char*>& rows() const { return m_rows; }

    Status addPage(std::string_view bytes, int64_t number)
    {
        const Page page(bytes, m_header);
        for (size_t index = 0; index < page.pointerCount() && !page.isAmendment(); ++index) {
            if (std::pair(number, index) > m_layout.lastMetadata && m_layout.compression != Layout::None)
                ARROW_RETURN_NOT_OK(addPointed(page, page.pointer(index)));
        }
        if (page.holdsContent() && (page.isAllRows() || page.isMixed()))
            addPlainRows(page);
        return page.bytes().overran() ? damaged(phrase("page %1 points outside itself", number + 1))
                                      : Status::OK();
    }

private:
    void addPlainRows(const Page& page)
    {
        const ByteReader& bytes = page.bytes();
        size_t start = page.pointersEnd();
        if (start % 8 != 0 &&
            (!m_header.mayBeUnaligned || bytes.u32(start) == 0 || bytes.bytes(start, 4) == "    "))
            start += 4;
        const size_t count =
            page.isAllRows()
                ? page.blockCount()
                : std::clamp<int64_t>(std::min(m_layout.mixedPageRows, m_layout.rows), 0, m_header.pageBytes);
        const std::string_view rows = bytes.bytes(start, count * m_layout.rowBytes);
        const std::string_view deleted =
            page.hasDeletedRows() ? bytes.bytes(start + rows.size() + page.unusedBytes(), (count + 7) / 8)
                                  : std::string_view();
        for (size_t row = 0; row < count && !bytes.overran(); ++row) {
            if (deleted.empty() || (deleted[row / 8] & (0x80 >> row % 8)) == 0)
                m_rows.push_back(&rows[row * m_layout.rowBytes]);
        }
    }

    Status addPointed(const Page& page, const Pointer& pointer)
    {
        if (pointer.storage == Pointer::Forwarding)
            return addMoved(pointer);
        if (pointer.storage == Pointer::Packed && pointer.length > 0)
            return addPacked(page.bytes().bytes(pointer.offset, pointer.length));
        if (pointer.storage == Pointer::Plain && pointer.length == m_layout.rowBytes)
            m_rows.push_back(page.bytes().bytes(pointer.offset, pointer.length).begin());
        return Status::OK();
    }

    /// A row that grew in an update lies on another page.
    Status addMoved(const Pointer& pointer)
    {
        const Status lost = damaged(phrase("a row that was moved is not there"));
        if (pointer.offset == 0 || std::cmp_greater(pointer.offset, m_header.pages))
            return lost;
        std::string bytes(m_header.pageBytes, '\0');
        ARROW_RETURN_NOT_OK(
            m_header.readPages(*m_source.file, static_cast<int64_t>(pointer.offset) - 1, 1, bytes.data()));
        const Page page(bytes, m_header);
        const Pointer target =
            pointer.length - 1 < page.pointerCount() ? page.pointer(pointer.length - 1) : Pointer{};
        const std::string_view stored = page.bytes().bytes(target.offset, target.length);
        if (target.storage == Pointer::MovedPacked)
            return addPacked(stored);
        if (target.storage != Pointer::MovedPlain || stored.size() != m_layout.rowBytes)
            return lost;
        m_rows.push_back(m_expanded.emplace_back(stored).data());
        return Status::OK();
    }

    Status addPacked(std::string_view packed)
    {
        std::string& row = m_expanded.emplace_back(m_layout.rowBytes, '\0');
        m_rows.push_back(row.data());
        const bool sound =
            m_layout.compression == Layout::Ross ? expandRoss(packed, row) : expandRunLengths(packed, row);
        return sound ? Status::OK() : damaged(phrase("a compressed row does not expand to its length"));
    }

    const SasFile& m_source;
    const Header& m_header;
    const Layout& m_layout;
    std::vector<const char*> m_rows;
    std::deque<std::string> m_expanded;
};

/// A missing value is a NaN with its letter, or its place in the order, inverted in the third byte.
MissingCode missingCodeOf(uint64_t bits)
{
    const auto tag = static_cast<uint8_t>(~(bits >> 40));
    return tag == 0               ? underscoreMissing
           : tag >= 2 && tag < 28 ? static_cast<MissingCode>(firstLetterMissing + tag - 2)
           : tag >= 'a'           ? plainMissing
                                  : missingCodeFor(static_cast<char>(tag));
}

Result<Chunk> readColumn(const std::vector<const char*>& rows, const Variable& variable, bool bigEndian,
                         CellDecoder& decoder)
{
    ChunkBuilder builder(variable.isText ? ColumnType::Varchar : ColumnType::Double);
    for (const char* row : rows) {
        const std::string_view cell(row + variable.offset, variable.width);
        if (variable.isText) {
            ARROW_ASSIGN_OR_RAISE(const std::string_view text, decoder.decode(cell));
            builder.addText(text);
            continue;
        }
        // A short number lacks its least significant bytes.
        std::array<char, 8> whole{};
        cell.copy(whole.data() + (bigEndian ? 0 : whole.size() - cell.size()), cell.size());
        const uint64_t bits =
            bigEndian ? qFromBigEndian<quint64>(whole.data()) : qFromLittleEndian<quint64>(whole.data());
        if (const auto value = std::bit_cast<double>(bits); std::isnan(value))
            builder.addMissing(missingCodeOf(bits));
        else
            builder.add(value);
    }
    return builder.finish();
}

Status readPart(const SasFile& source, int64_t part, const std::vector<bool>& wanted,
                const TypedFile::Emit& emit)
{
    const Header& header = source.header;
    const int64_t first = part * source.pagesEach;
    const int64_t count = std::min(source.pagesEach, header.pages - first);
    const auto bytes = std::make_unique_for_overwrite<char[]>(count * header.pageBytes);
    ARROW_RETURN_NOT_OK(header.readPages(*source.file, first, count, bytes.get()));
    RowFinder finder(source);
    for (int64_t page = 0; page < count; ++page)
        ARROW_RETURN_NOT_OK(finder.addPage(
            {bytes.get() + page * header.pageBytes, static_cast<size_t>(header.pageBytes)}, first + page));

    Batch batch{std::ssize(finder.rows()), std::vector<Chunk>(wanted.size())};
    CellDecoder decoder(source.encoding);
    for (size_t index = 0; index < wanted.size(); ++index) {
        ARROW_ASSIGN_OR_RAISE(batch.chunks[index],
                              wanted[index] ? readColumn(finder.rows(), source.layout.variables[index],
                                                         header.bigEndian, decoder)
                                            : Chunk());
    }
    return emit(std::move(batch)).status();
}

} // namespace

Result<TypedFile> openSasFile(const OpenRequest& request)
{
    const auto source = std::make_shared<SasFile>();
    ARROW_ASSIGN_OR_RAISE(source->file, request.member.randomAccess(request.progress));
    ARROW_ASSIGN_OR_RAISE(source->header, Header::read(*source->file));
    ARROW_ASSIGN_OR_RAISE(source->layout, Layout::read(*source->file, source->header, request.progress));
    ARROW_ASSIGN_OR_RAISE(source->encoding, request.options.encoding.isEmpty()
                                                ? encodingOf(source->header.encodingCode)
                                                : request.options.encoding);

    const Layout& layout = source->layout;
    TypedFile typed{.rows = layout.rows - layout.deletedRows};
    // A part's rows stay in the cache while each column is read, but a wide table needs enough of them for a
    // batch.
    const int64_t pageBytes =
        std::max(source->header.pageBytes, static_cast<int64_t>(static_cast<double>(layout.rowBytes) *
                                                                static_cast<double>(layout.rows) /
                                                                static_cast<double>(source->header.pages)));
    const int64_t partBytes =
        std::clamp<int64_t>(static_cast<int64_t>(layout.rowBytes) * 2048, 1 << 20, 32 << 20);
    source->pagesEach = std::max<int64_t>(1, partBytes / pageBytes);
    typed.parts = typed.rows == 0 ? 0 : (source->header.pages + source->pagesEach - 1) / source->pagesEach;

    CellDecoder decoder(source->encoding);
    for (const Variable& variable : layout.variables) {
        const Looks looks = looksOf(formatOf(variable, decoder), Package::Sas);
        typed.columns.push_back({decoder.label(variable.name),
                                 variable.isText ? ColumnType::Varchar : ColumnType::Double,
                                 decoder.label(variable.label), looks.format});
        typed.meanings.push_back(variable.isText ? Meaning() : looks.meaning);
    }
    addCatalogLabels(request, typed);
    typed.read = [source](size_t part, const std::vector<bool>& wanted, const TypedFile::Emit& emit) {
        return readPart(*source, static_cast<int64_t>(part), wanted, emit);
    };
    return typed;
}

} // namespace casement
