#include "core/csv/blockreader.h"

#include <cstring>

namespace casement::csv {
namespace {

constexpr size_t npos = std::string_view::npos;

size_t afterLastLineEnd(std::string_view text)
{
    return text.find_last_of("\r\n") + 1;
}

} // namespace

char* TextBlock::resize(size_t size)
{
    char* const bytes = m_bytes.reserve(size + 2 * padding, m_size > 0 ? padding + m_size : 0);
    m_size = size;
    std::memset(bytes, 0, padding);
    std::memset(bytes + padding + size, 0, padding);
    return bytes + padding;
}

void TextBlock::setAppendix(std::string_view appendix)
{
    const size_t start = padding + appendixOffset();
    char* const bytes = m_bytes.reserve(start + appendix.size() + padding, start) + start;
    std::memset(bytes + appendix.copy(bytes, appendix.size()), 0, padding);
}

Status BlockReader::read(TextBlock& block)
{
    const size_t held = m_heldBack.size();
    char* const bytes = block.resize(held + m_blockSize);
    m_heldBack.copy(bytes, held);
    ARROW_ASSIGN_OR_RAISE(const size_t count, m_stream->fill({bytes + held, m_blockSize}));
    const std::string_view text(bytes, held + count);
    block.final = count < m_blockSize;
    const size_t cut = block.final ? text.size() : likelyRowEnd(text);
    m_heldBack = text.substr(cut);
    block.resize(cut);
    return Status::OK();
}

size_t BlockReader::likelyRowEnd(std::string_view text) const
{
    if (text.ends_with('\r'))
        text.remove_suffix(1);
    const size_t lineEnd = afterLastLineEnd(text);
    if (lineEnd == 0)
        return text.size();
    size_t cut = lineEnd;
    for (int tries = 0; tries < 100 && cut > text.size() / 2; ++tries) {
        const size_t open = openQuoteBefore(text.substr(0, cut));
        if (open == npos)
            return cut;
        cut = afterLastLineEnd(text.substr(0, open));
    }
    return lineEnd;
}

/// Looks back for a quote whose neighbours show whether it opens or closes a cell.
size_t BlockReader::openQuoteBefore(std::string_view text) const
{
    constexpr size_t searchedBytes = size_t{16} << 10;
    const size_t floor = text.size() - std::min(text.size(), searchedBytes);
    const auto isSeparator = [&](char c) {
        return c == m_dialect.delimiter.front() || c == '\n' || c == '\r';
    };
    if (m_dialect.quote == '\0' || text.find(m_dialect.quote, floor) == npos)
        return npos;
    bool flipped = false;
    for (size_t end = text.size(); end > floor; --end) {
        if (text[end - 1] != m_dialect.quote)
            continue;
        const size_t begin = text.find_last_not_of(m_dialect.quote, end - 1) + 1;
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

} // namespace casement::csv
