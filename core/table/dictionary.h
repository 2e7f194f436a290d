#pragma once

#include "core/table/chunk.h"

#include <QtEndian>

#include <array>
#include <atomic>
#include <deque>
#include <mutex>

namespace casement {

/// A hash table of texts that any thread can read while one adds to it. Texts are compared a machine word at
/// a time, so `overread` bytes from the start of each must be readable.
class CodeTable {
public:
    static constexpr int absent = -1;
    static constexpr size_t overread = 32;

    explicit CodeTable(size_t capacity);

    /// `Words` is 4, or 2 as a shortcut for a text of up to 16 bytes.
    template <size_t Words>
    [[gnu::always_inline]] int find(std::string_view text) const
    {
        const bool isLong = Words == 4 && text.size() > inlineBytes;
        const Key key = isLong ? keyOfLong(text) : keyOf<Words>(text);
        for (size_t slot = slotOf(key);; slot = (slot + 1) & m_slotMask) {
            const int code = std::atomic_ref(m_slots[slot]).load(std::memory_order_acquire) - 1;
            if (code == absent)
                return absent;
            const Key& other = m_keys[code];
            const uint64_t middle = Words == 4 ? key[2] ^ other[2] : 0;
            if (((key[0] ^ other[0]) | (key[1] ^ other[1]) | middle | (key[3] ^ other[3])) == 0 &&
                (!isLong || std::memcmp(text.data(), m_texts[code], text.size()) == 0))
                return code;
        }
    }

    /// `kept` is a copy of the text that outlives the table.
    void insert(std::string_view text, const char* kept, int code);

private:
    /// A short text, padded with zeros, and its size in the last byte. For a long one, its hash and size.
    struct alignas(32) Key : std::array<uint64_t, 4> {};
    static constexpr size_t inlineBytes = sizeof(Key) - 1;

    template <size_t Words>
    static Key keyOf(std::string_view text)
    {
        static constexpr auto masks = [] {
            std::array<uint8_t, 2 * sizeof(Key)> bytes{};
            std::fill_n(bytes.begin(), sizeof(Key), 0xff);
            return bytes;
        }();
        const auto word = [&](size_t at) -> uint64_t {
            return qFromLittleEndian<quint64>(text.data() + at) &
                   qFromLittleEndian<quint64>(&masks[sizeof(Key) - text.size() + at]);
        };
        return {{word(0), word(8), Words == 4 ? word(16) : 0,
                 (Words == 4 ? word(24) : 0) | uint64_t{text.size()} << 56}};
    }

    static Key keyOfLong(std::string_view text);

    size_t slotOf(const Key& key) const
    {
        const uint64_t mixed =
            key[0] * 0x9e3779b97f4a7c15 + key[1] * 0xc2b2ae3d27d4eb4f + key[2] * 0xff51afd7ed558ccd + key[3];
        return (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93 >> 40 & m_slotMask;
    }

    size_t m_slotMask;
    /// A code plus one, or 0. Most are empty, as a collision costs a mispredicted branch.
    std::unique_ptr<uint16_t[]> m_slots;
    // By code.
    std::unique_ptr<Key[]> m_keys;
    std::unique_ptr<const char*[]> m_texts;
};

/// The distinct texts of one column, shared by the threads of a load. Only a new text takes a lock.
class Dictionary {
public:
    /// Every text column fills its dictionary before it gives up on it, so wide tables get smaller ones.
    explicit Dictionary(size_t tableWidth);

    /// Codes the cells of one chunk.
    class Coder {
    public:
        explicit Coder(Dictionary& dictionary);

        /// For a text that is not empty. Absent once the column has too many distinct texts.
        [[gnu::always_inline]] int codeOf(std::string_view text)
        {
            const int code = m_allShort && text.size() <= 16 ? m_codes.find<2>(text) : m_codes.find<4>(text);
            if (code != CodeTable::absent) [[likely]]
                return code;
            ++m_misses;
            return m_dictionary.add(text);
        }

        /// A column whose cells are nearly all new is given up early.
        void finish(size_t cells) const;

    private:
        Dictionary& m_dictionary;
        const CodeTable& m_codes;
        bool m_allShort;
        size_t m_misses = 0;
    };

    bool isFull() const { return m_full; }
    Result<Chunk> finish() const;

private:
    const CodeTable& codes();
    int add(std::string_view text);

    size_t m_capacity;
    std::atomic<bool> m_full = false;
    std::atomic<bool> m_allShort = true;

    std::mutex m_mutex;
    /// Made on first use, as most columns are not text.
    std::unique_ptr<CodeTable> m_codes;
    std::deque<std::string> m_texts;
    size_t m_bytes = 0;
    size_t m_cells = 0;
    size_t m_misses = 0;
};

} // namespace casement
