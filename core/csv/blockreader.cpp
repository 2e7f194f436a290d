#include "core/csv/blockreader.h"

#include <cstring>

namespace casement::csv {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr size_t searchedBytes = size_t{16} << 10;

size_t afterLastLineEnd(std::string_view text)
{
    return text.find_last_of("\r\n") + 1;
}

/// Looks back for a quote whose neighbours show whether it opens or closes a cell.
size_t openQuoteBefore(std::string_view text, const Dialect& dialect)
{
    const size_t floor = text.size() - std::min(text.size(), searchedBytes);
    const auto isSeparator = [&](char c) { return c == dialect.delimiter.front() || c == '\n' || c == '\r'; };
    if (dialect.quote == '\0' || text.find(dialect.quote, floor) == npos)
        return npos;
    bool flipped = false;
    for (size_t end = text.size(); end > floor; --end) {
        if (text[end - 1] != dialect.quote)
            continue;
        const size_t begin = text.find_last_not_of(dialect.quote, end - 1) + 1;
        if ((end - begin) % 2 == 1) {
            const bool mayOpen = begin == 0 || isSeparator(text[begin - 1]);
            if (!mayOpen || !isSeparator(text[end]))
                return mayOpen != flipped ? begin : npos;
            flipped = !flipped;
        }
        end = begin + 1;
    }
    return npos;
}

size_t likelyRowEnd(std::string_view text, const Dialect& dialect)
{
    if (text.ends_with('\r'))
        text.remove_suffix(1);
    const size_t lineEnd = afterLastLineEnd(text);
    if (lineEnd == 0)
        return text.size();
    size_t cut = lineEnd;
    for (int tries = 0; tries < 100 && cut > text.size() / 2; ++tries) {
        const size_t open = openQuoteBefore(text.substr(0, cut), dialect);
        if (open == npos)
            return cut;
        cut = afterLastLineEnd(text.substr(0, open));
    }
    return lineEnd;
}

} // namespace

char* TextBlock::reset(size_t size)
{
    m_bytes.reserve(size + 2 * padding);
    m_begin = padding;
    keep(0, size);
    return m_bytes.data() + m_begin;
}

void TextBlock::keep(size_t begin, size_t end)
{
    m_begin += begin;
    m_size = end - begin;
    std::memset(m_bytes.data() + m_begin - padding, 0, padding);
    std::memset(m_bytes.data() + m_begin + m_size, 0, padding);
}

void TextBlock::setAppendix(std::string_view appendix)
{
    const size_t start = m_begin + appendixOffset();
    char* const bytes = m_bytes.reserve(start + appendix.size() + padding, start) + start;
    std::memset(bytes + appendix.copy(bytes, appendix.size()), 0, padding);
}

Status BlockReader::read(TextBlock& block)
{
    const size_t held = m_heldBack.size();
    char* const bytes = block.reset(held + m_blockSize);
    m_heldBack.copy(bytes, held);
    ARROW_ASSIGN_OR_RAISE(const size_t count, m_stream->fill({bytes + held, m_blockSize}));
    const std::string_view text(bytes, held + count);
    block.final = count < m_blockSize;
    const size_t cut = block.final ? text.size() : likelyRowEnd(text, m_dialect);
    m_heldBack = text.substr(cut);
    block.keep(0, cut);
    return Status::OK();
}

RangedBlockReader::RangedBlockReader(RangesPtr text, const Layout& layout, size_t blockSize)
    : m_text(std::move(text)), m_dialect(layout.dialect),
      m_offset(std::min(layout.dataOffset, m_text->size())), m_blockSize(blockSize),
      m_blockCount((m_text->size() - m_offset) / blockSize + 1)
{
}

Status RangedBlockReader::read(size_t number, TextBlock& block) const
{
    const size_t window = std::min(m_blockSize, std::max(m_blockSize / 16, searchedBytes));
    const size_t before = number > 0 ? window : 0;
    const size_t start = m_offset + number * m_blockSize - before;
    const size_t size = std::min(before + m_blockSize, m_text->size() - start);
    ARROW_RETURN_NOT_OK(m_text->read(start, {block.reset(size), size}));
    const std::string_view text = block.text();
    block.final = number + 1 == m_blockCount;
    block.keep(likelyRowEnd(text.substr(0, before), m_dialect),
               block.final ? size : size - window + likelyRowEnd(text.substr(size - window), m_dialect));
    return Status::OK();
}

} // namespace casement::csv
