#pragma once

#include "core/table/chunk.h"

#include <QtEndian>

#include <array>
#include <atomic>
#include <deque>
#include <mutex>

namespace casement::csv {

/// Finds the code of a text. Texts of up to 16 bytes are compared as two machine words, so the 16 bytes
/// from the start of any text given must be readable.
class CodeTable {
public:
    static constexpr int absent = -1;

    int find(std::string_view text) const
    {
        const Entry key = keyOf(text);
        for (size_t slot = slotOf(key);; slot = (slot + 1) & m_slotMask) {
            const Entry& entry = m_entries[slot];
            const bool alike =
                ((entry.low ^ key.low) | (entry.high ^ key.high) | (entry.size ^ key.size)) == 0;
            if ((alike && (key.size <= wordBytes || text == std::string_view(entry.text, key.size))) ||
                entry.size == 0)
                return entry.code;
        }
    }

    /// `kept` is a copy of the text that outlives the table.
    void insert(std::string_view text, const char* kept, int code);

private:
    static constexpr size_t wordBytes = 16;
    static constexpr int smallestBits = 4;

    struct Entry {
        uint64_t low = 0;
        uint64_t high = 0;
        const char* text = nullptr;
        uint32_t size = 0;
        int code = absent;
    };

    static Entry keyOf(std::string_view text)
    {
        static constexpr std::array<uint8_t, 2 * wordBytes> masks{255, 255, 255, 255, 255, 255, 255, 255,
                                                                  255, 255, 255, 255, 255, 255, 255, 255};
        const auto size = static_cast<uint32_t>(text.size());
        if (size > wordBytes) [[unlikely]]
            return {qHashBits(text.data(), size), 0, nullptr, size};
        const uint8_t* const mask = masks.data() + wordBytes - size;
        return {qFromUnaligned<quint64>(text.data()) & qFromUnaligned<quint64>(mask),
                qFromUnaligned<quint64>(text.data() + 8) & qFromUnaligned<quint64>(mask + 8), nullptr, size};
    }

    size_t slotOf(const Entry& key) const
    {
        const uint64_t mixed = key.low * 0x9e3779b97f4a7c15 + key.high * 0xc2b2ae3d27d4eb4f;
        return (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93 >> m_shift;
    }

    void place(const Entry& entry);

    std::vector<Entry> m_entries = std::vector<Entry>(size_t{1} << smallestBits);
    size_t m_slotMask = (size_t{1} << smallestBits) - 1;
    int m_shift = 64 - smallestBits;
    size_t m_count = 0;
};

/// The distinct texts of one column, shared by the threads of a load. Each thread keeps a CodeTable in front
/// of it, and so takes the lock once for each distinct text.
class Dictionary {
public:
    explicit Dictionary(size_t capacity) : m_capacity(capacity) {}

    /// The text's code, which is also put in `cache`. Absent once the column has too many distinct texts.
    int add(std::string_view text, CodeTable& cache);
    bool isFull() const { return m_full; }
    Result<Chunk> finish() const;

private:
    size_t m_capacity;
    std::atomic<bool> m_full = false;
    std::mutex m_mutex;
    CodeTable m_codes;
    std::deque<std::string> m_texts;
    size_t m_bytes = 0;
};

} // namespace casement::csv
