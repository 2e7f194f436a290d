#pragma once

#include "core/base/scratch.h"
#include "core/csv/layout.h"
#include "core/source/stream.h"

namespace casement::csv {

/// A stretch of text with zeros on both sides, so that parsers can read whole words near its ends.
class TextBlock {
public:
    static constexpr size_t padding = 128;

    /// Makes room for `size` bytes, to be filled in, and returns their start.
    char* reset(size_t size);
    /// Leaves only these bytes of the text.
    void keep(size_t begin, size_t end);
    void assign(std::string_view text) { text.copy(reset(text.size()), text.size()); }
    std::string_view text() const { return {m_bytes.data() + m_begin, m_size}; }

    /// Stores more bytes at appendixOffset(), outside the text.
    void setAppendix(std::string_view appendix);
    size_t appendixOffset() const { return m_size + padding; }

    /// Nothing follows it in its member.
    bool final = false;

private:
    Scratch<char> m_bytes;
    size_t m_begin = 0;
    size_t m_size = 0;
};

// Both readers cut text into blocks where a row most likely ends. A wrong guess costs time and nothing else.
// A block never ends between a CR and its LF.

/// Reads the blocks one after another.
class BlockReader {
public:
    BlockReader(StreamPtr stream, Dialect dialect, size_t blockSize)
        : m_stream(std::move(stream)), m_dialect(std::move(dialect)), m_blockSize(blockSize)
    {
    }

    Status read(TextBlock& block);

private:
    StreamPtr m_stream;
    Dialect m_dialect;
    size_t m_blockSize;
    std::string m_heldBack;
};

/// Reads any block on any thread. Neighbours find the cut between them from the same bytes.
class RangedBlockReader {
public:
    RangedBlockReader(RangesPtr text, const Layout& layout, size_t blockSize);

    size_t blockCount() const { return m_blockCount; }
    Status read(size_t number, TextBlock& block) const;

private:
    RangesPtr m_text;
    Dialect m_dialect;
    size_t m_offset;
    size_t m_blockSize;
    size_t m_blockCount;
};

} // namespace casement::csv
