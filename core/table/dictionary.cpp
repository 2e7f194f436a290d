#include "core/table/dictionary.h"

#include "core/table/chunkbuilder.h"

#include <bit>

namespace casement {

CodeTable::CodeTable(size_t capacity)
    : m_slotMask(std::bit_ceil(4 * capacity) - 1), m_slots(std::make_unique<uint16_t[]>(m_slotMask + 1)),
      m_keys(std::make_unique_for_overwrite<Key[]>(capacity)),
      m_texts(std::make_unique_for_overwrite<const char*[]>(capacity))
{
}

CodeTable::Key CodeTable::keyOfLong(std::string_view text)
{
    return {{std::hash<std::string_view>()(text), text.size(), 0, 0}};
}

void CodeTable::insert(std::string_view text, const char* kept, int code)
{
    m_keys[code] = text.size() > inlineBytes ? keyOfLong(text) : keyOf<4>(text);
    m_texts[code] = kept;
    size_t slot = slotOf(m_keys[code]);
    while (m_slots[slot] != 0)
        slot = (slot + 1) & m_slotMask;
    std::atomic_ref(m_slots[slot]).store(static_cast<uint16_t>(code + 1), std::memory_order_release);
}

Dictionary::Dictionary(size_t tableWidth)
{
    constexpr size_t entriesInAll = 500'000;
    m_capacity = std::clamp<size_t>(entriesInAll / tableWidth, 100, largestDictionary);
}

Dictionary::Coder::Coder(Dictionary& dictionary)
    : m_dictionary(dictionary), m_codes(dictionary.codes()), m_allShort(dictionary.m_allShort)
{
}

void Dictionary::Coder::finish(size_t cells) const
{
    // Among so many draws, even the most values that a dictionary holds would repeat more often.
    constexpr size_t tellingCells = 3000;
    const std::scoped_lock lock(m_dictionary.m_mutex);
    m_dictionary.m_cells += cells;
    m_dictionary.m_misses += m_misses;
    if (m_dictionary.m_cells >= tellingCells && m_dictionary.m_misses * 100 > m_dictionary.m_cells * 99)
        m_dictionary.m_full = true;
}

const CodeTable& Dictionary::codes()
{
    const std::scoped_lock lock(m_mutex);
    if (!m_codes)
        m_codes = std::make_unique<CodeTable>(m_capacity);
    return *m_codes;
}

int Dictionary::add(std::string_view text)
{
    constexpr size_t bytesEach = 64;
    const std::scoped_lock lock(m_mutex);
    if (const int code = m_codes->find<4>(text); code != CodeTable::absent)
        return code;
    m_bytes += text.size();
    if (m_texts.size() == m_capacity || m_bytes > m_capacity * bytesEach) {
        m_full = true;
        return CodeTable::absent;
    }
    const int code = static_cast<int>(m_texts.size());
    m_codes->insert(text, m_texts.emplace_back(text).data(), code);
    if (text.size() > 16)
        m_allShort = false;
    return code;
}

Result<Chunk> Dictionary::finish() const
{
    ChunkBuilder builder(ColumnType::Varchar);
    for (const std::string& text : m_texts)
        builder.addText(text);
    return builder.finish();
}

} // namespace casement
