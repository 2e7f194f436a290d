#include "core/formats/sas/layout.h"

#include "core/base/limits.h"

namespace casement::sas {
namespace {

enum Signature : uint32_t {
    RowSize = 0xf7f7f7f7,
    ColumnCount = 0xf6f6f6f6,
    FormatAndLabel = 0xfffffbfe,
    Attributes = 0xfffffffc,
    Texts = 0xfffffffd,
    Names = 0xffffffff
};

struct TextPlace {
    size_t block = 0;
    size_t offset = 0;
    size_t length = 0;
};

struct FormatPlaces {
    TextPlace name;
    TextPlace label;
    int width;
    int decimals;
};

/// Gathers the pieces of metadata, which refer to texts that may come later.
class Collector {
public:
    explicit Collector(const Header& header) : m_header(header), m_word(header.wordBytes) {}

    bool hasAllColumns() const
    {
        return m_count > 0 && m_names.size() >= m_count && m_layout.variables.size() >= m_count &&
               m_formats.size() >= m_count;
    }
    bool isComplete() const { return hasAllColumns() && m_blocksNeeded <= m_texts.size(); }
    bool overran() const { return m_overran; }

    void addPage(const Page& page, int64_t number)
    {
        for (size_t index = 0; index < page.pointerCount(); ++index) {
            const auto [offset, length, storage] = page.pointer(index);
            // A row that happens to start like metadata is none.
            if (storage != Pointer::Plain || length < m_word ||
                (hasAllColumns() && length == m_layout.rowBytes && !page.isAmendment()))
                continue;
            const ByteReader piece(page.bytes().bytes(offset, length), m_header.bigEndian);
            const bool wasWhole = hasAllColumns();
            if (add(piece) && !wasWhole)
                m_layout.lastMetadata = {number, index};
            m_overran |= piece.overran() || page.bytes().overran();
        }
    }

    Result<Layout> finish()
    {
        if (m_count == 0)
            return refuse("It has no columns.");
        if (m_names.size() < m_count || m_layout.variables.size() < m_count ||
            m_blocksNeeded > m_texts.size() || m_layout.rowBytes == 0)
            return damaged(phrase("the description of its columns is incomplete"));
        m_layout.variables.resize(m_count);
        m_formats.resize(m_count);
        for (size_t index = 0; index < m_count; ++index) {
            Variable& variable = m_layout.variables[index];
            const FormatPlaces& format = m_formats[index];
            variable = {textAt(m_names[index]), textAt(format.label), textAt(format.name), format.width,
                        format.decimals,        variable.isText,      variable.offset,     variable.width};
            if (variable.offset > m_layout.rowBytes || variable.width > m_layout.rowBytes - variable.offset ||
                (!variable.isText && (variable.width < 2 || variable.width > 8)))
                return damaged(phrase("a column lies outside its row"));
        }
        const std::string_view first = m_texts.empty() ? std::string_view() : m_texts.front();
        const std::string_view method = first.substr(std::min(first.find("SASYZCR"), first.size()), 8);
        m_layout.compression = method == "SASYZCR2"   ? Layout::Ross
                               : method == "SASYZCRL" ? Layout::RunLengths
                                                      : Layout::None;
        if (m_overran || m_layout.rowBytes > limits::rowBytes || m_layout.rows < m_layout.deletedRows ||
            m_layout.deletedRows < 0)
            return damaged(phrase("its metadata is not valid"));
        return m_layout;
    }

private:
    uint32_t signatureOf(const ByteReader& piece) const
    {
        const uint32_t first = piece.u32(0);
        return m_header.bigEndian && m_word == 8 && (first == 0 || first == Names) ? piece.u32(4) : first;
    }

    TextPlace placeAt(const ByteReader& piece, size_t at)
    {
        const TextPlace place{piece.u16(at), piece.u16(at + 2), piece.u16(at + 4)};
        m_blocksNeeded = std::max(m_blocksNeeded, place.length > 0 ? place.block + 1 : 0);
        return place;
    }

    std::string textAt(const TextPlace& place)
    {
        const ByteReader block(place.length > 0 ? std::string_view(m_texts[place.block])
                                                : std::string_view());
        std::string text(block.bytes(place.length > 0 ? place.offset : 0, place.length));
        m_overran |= block.overran();
        return text;
    }

    /// Tells whether it was metadata that matters.
    bool add(const ByteReader& piece)
    {
        const auto word = [&](size_t index) {
            return static_cast<int64_t>(piece.word(index * m_word, m_word));
        };
        const size_t first = m_word + 8;
        const size_t end = piece.size() - std::min(piece.size(), m_word + 4);
        switch (signatureOf(piece)) {
        case RowSize:
            m_layout.rowBytes = word(5);
            m_layout.rows = word(6);
            m_layout.deletedRows = word(7);
            m_layout.mixedPageRows = word(15);
            return true;
        case ColumnCount: m_count = word(1); return true;
        case Texts: m_texts.emplace_back(piece.bytes(m_word, piece.size() - m_word)); return true;
        case Names:
            for (size_t at = first; at + 8 <= end; at += 8)
                m_names.push_back(placeAt(piece, at));
            return true;
        case Attributes:
            for (size_t at = first; at + m_word + 8 <= end; at += m_word + 8)
                m_layout.variables.push_back({.isText = piece.u8(at + m_word + 6) == 2,
                                              .offset = piece.word(at, m_word),
                                              .width = piece.u32(at + m_word)});
            return true;
        case FormatAndLabel:
            m_formats.push_back({placeAt(piece, 3 * m_word + 22), placeAt(piece, 3 * m_word + 28),
                                 piece.u16(3 * m_word), piece.u16(3 * m_word + 2)});
            return true;
        default: return false;
        }
    }

    const Header& m_header;
    size_t m_word;
    Layout m_layout;
    size_t m_count = 0;
    std::vector<std::string> m_texts;
    std::vector<TextPlace> m_names;
    std::vector<FormatPlaces> m_formats;
    size_t m_blocksNeeded = 0;
    bool m_overran = false;
};

} // namespace

Result<Layout> Layout::read(arrow::io::RandomAccessFile& file, const Header& header, const Progress& progress)
{
    Collector collector(header);
    std::string bytes(header.pageBytes, '\0');
    // Texts that were changed later are on pages at the end.
    for (int64_t number = 0; number < header.pages && !collector.isComplete() && !collector.overran();
         ++number) {
        ARROW_RETURN_NOT_OK(progress.check());
        ARROW_RETURN_NOT_OK(header.readPages(file, number, 1, bytes.data()));
        collector.addPage(Page(bytes, header), number);
    }
    return collector.finish();
}

} // namespace casement::sas
