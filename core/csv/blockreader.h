#pragma once

#include "core/csv/layout.h"
#include "core/source/stream.h"

namespace casement::csv {

/// A stretch of text with zeros on both sides, so that parsers can read whole words near its ends.
class TextBlock {
public:
    static constexpr size_t padding = 128;

    /// Makes room for `size` bytes, keeping those there are, and returns their start.
    char* resize(size_t size);
    void assign(std::string_view text) { text.copy(resize(text.size()), text.size()); }
    std::string_view text() const { return {m_bytes.data() + padding, m_size}; }

    /// Stores more bytes at appendixOffset(), outside the text.
    void setAppendix(std::string_view appendix);
    size_t appendixOffset() const { return m_size + padding; }

    /// Nothing follows it in its member.
    bool final = false;

private:
    Scratch<char> m_bytes;
    size_t m_size = 0;
};

/// Cuts a stream into blocks where a row most likely ends. A wrong guess costs time and nothing else.
/// A block never ends between a CR and its LF.
class BlockReader {
public:
    BlockReader(StreamPtr stream, Dialect dialect, size_t blockSize)
        : m_stream(std::move(stream)), m_dialect(std::move(dialect)), m_blockSize(blockSize)
    {
    }

    Status read(TextBlock& block);

private:
    size_t likelyRowEnd(std::string_view text) const;
    size_t openQuoteBefore(std::string_view text) const;

    StreamPtr m_stream;
    Dialect m_dialect;
    size_t m_blockSize;
    std::string m_heldBack;
};

} // namespace casement::csv
