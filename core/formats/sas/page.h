#pragma once

#include "core/base/bytereader.h"
#include "core/source/stream.h"

namespace casement::sas {

/// What a file's header says. The layout is that of the sas7bdat-specification project's notes.
struct Header {
    /// 4 or 8.
    size_t wordBytes = 4;
    bool bigEndian = false;
    /// Stat/Transfer does not align the rows on a page that also has metadata.
    bool mayBeUnaligned = false;
    /// 0 if it names none.
    int encodingCode = 0;
    int64_t bytes = 0;
    int64_t pageBytes = 0;
    int64_t pages = 0;

    static Result<Header> read(arrow::io::RandomAccessFile& file);
    Status readPages(arrow::io::RandomAccessFile& file, int64_t first, int64_t count, char* out) const;
};

/// A page's entry for a piece of metadata or, in a compressed file, for a row.
struct Pointer {
    enum Storage : uint8_t {
        Plain = 0,
        Skipped = 1,
        MovedPlain = 2,
        Forwarding = 3,
        Packed = 4,
        Deleted = 5,
        MovedPacked = 6
    };

    /// For a forwarding one, the page and the pointer that have the row, from 1.
    uint64_t offset;
    uint64_t length;
    uint8_t storage;
};

class Page {
public:
    Page(std::string_view bytes, const Header& header)
        : m_bytes(bytes, header.bigEndian), m_word(header.wordBytes)
    {
    }

    const ByteReader& bytes() const { return m_bytes; }
    /// Pages of other kinds are indexes, which a reader can do without.
    bool holdsContent() const { return (type() & 0x8000) == 0; }
    bool isAllRows() const { return (type() & 0x0f00) == 0x0100; }
    bool isMixed() const { return (type() & 0x0f00) == 0x0200; }
    bool isAmendment() const { return (type() & 0x0f00) == 0x0400; }
    bool hasDeletedRows() const { return (type() & 0x0080) != 0; }

    size_t blockCount() const { return m_bytes.u16(4 * m_word + 2); }
    size_t pointerCount() const { return holdsContent() && !isAllRows() ? m_bytes.u16(4 * m_word + 4) : 0; }
    size_t unusedBytes() const { return m_bytes.word(3 * m_word, m_word); }
    size_t pointersEnd() const { return pointerAt(pointerCount()); }

    Pointer pointer(size_t index) const
    {
        const size_t at = pointerAt(index);
        return {m_bytes.word(at, m_word), m_bytes.word(at + m_word, m_word), m_bytes.u8(at + 2 * m_word)};
    }

private:
    uint16_t type() const { return m_bytes.u16(4 * m_word); }
    size_t pointerAt(size_t index) const { return 4 * m_word + 8 + index * 3 * m_word; }

    ByteReader m_bytes;
    size_t m_word;
};

} // namespace casement::sas
