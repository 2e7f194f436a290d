#include "core/csv/dictionary.h"

#include "core/table/chunkbuilder.h"

namespace casement::csv {

void CodeTable::insert(std::string_view text, const char* kept, int code)
{
    // A collision costs a mispredicted branch on every cell, so small tables are kept nearly empty.
    const size_t slotsEach = ++m_count <= 64 ? 16 : m_count <= 2048 ? 4 : 2;
    if (m_count * slotsEach > m_entries.size()) {
        const std::vector<Entry> old = std::exchange(m_entries, std::vector<Entry>(2 * m_entries.size()));
        m_slotMask = m_entries.size() - 1;
        --m_shift;
        for (const Entry& entry : old) {
            if (entry.size > 0)
                place(entry);
        }
    }
    Entry entry = keyOf(text);
    entry.text = kept;
    entry.code = code;
    place(entry);
}

void CodeTable::place(const Entry& entry)
{
    size_t slot = slotOf(entry);
    while (m_entries[slot].size > 0)
        slot = (slot + 1) & m_slotMask;
    m_entries[slot] = entry;
}

int Dictionary::add(std::string_view text, CodeTable& cache)
{
    constexpr size_t bytesEach = 64;
    const std::scoped_lock lock(m_mutex);
    int code = m_codes.find(text);
    if (code == CodeTable::absent) {
        m_bytes += text.size();
        if (m_texts.size() == m_capacity || m_bytes > m_capacity * bytesEach) {
            m_full = true;
            return CodeTable::absent;
        }
        code = static_cast<int>(m_texts.size());
        m_codes.insert(text, m_texts.emplace_back(text).data(), code);
    }
    cache.insert(text, m_texts[code].data(), code);
    return code;
}

Result<Chunk> Dictionary::finish() const
{
    ChunkBuilder builder(ColumnType::Varchar);
    for (const std::string& text : m_texts)
        builder.addText(text);
    return builder.finish();
}

} // namespace casement::csv
