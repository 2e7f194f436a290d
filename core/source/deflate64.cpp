#include "core/source/deflate64.h"

#include <QtEndian>

#include <array>
#include <cstring>
#include <utility>
#include <vector>

namespace casement {
namespace {

constexpr size_t windowSize = size_t{64} << 10;
constexpr size_t longestMatch = 3 + 0xffff;
constexpr size_t outputStep = size_t{256} << 10;
constexpr int endOfBlock = 256;

/// Reads bits from the low end. Past the input it yields zeros, and overran() tells afterwards.
class BitReader {
public:
    void attach(std::string_view input) { m_input = input; }
    size_t bytesLeft() const { return m_input.size(); }
    bool overran() const { return m_count < 0; }

    /// Makes 56 bits available, if the input has them.
    void refill()
    {
        if (m_input.size() >= 8) {
            m_bits |= qFromLittleEndian<quint64>(m_input.data()) << m_count;
            m_input.remove_prefix((63 - m_count) / 8);
            m_count |= 56;
            return;
        }
        for (; m_count >= 0 && m_count < 56 && !m_input.empty(); m_count += 8, m_input.remove_prefix(1))
            m_bits |= uint64_t{static_cast<uint8_t>(m_input.front())} << m_count;
    }

    uint32_t peek(int count) const { return static_cast<uint32_t>(m_bits & ((uint64_t{1} << count) - 1)); }

    uint32_t take(int count)
    {
        const uint32_t value = peek(count);
        m_bits >>= count;
        m_count -= count;
        return value;
    }

    void alignToByte() { take(m_count & 7); }

private:
    std::string_view m_input;
    uint64_t m_bits = 0;
    int m_count = 0;
};

/// A canonical Huffman code, looked up by as many bits as its longest word has.
class HuffmanCode {
public:
    bool assign(std::span<const uint8_t> lengths)
    {
        m_width = std::ranges::max(lengths);
        m_entries.assign(size_t{1} << m_width, Entry{});
        uint32_t word = 0;
        for (int length = 1; length <= m_width; ++length, word <<= 1) {
            for (size_t symbol = 0; symbol < lengths.size(); ++symbol) {
                if (std::cmp_not_equal(lengths[symbol], length))
                    continue;
                if (word >> length != 0)
                    return false;
                for (size_t at = reversed(word++, length); at < m_entries.size(); at += size_t{1} << length)
                    m_entries[at] = {static_cast<int16_t>(symbol), static_cast<int16_t>(length)};
            }
        }
        return true;
    }

    /// The next symbol, or -1 for bits that are no word of the code.
    int decode(BitReader& bits) const
    {
        const Entry entry = m_entries[bits.peek(m_width)];
        bits.take(entry.length);
        return entry.symbol;
    }

private:
    struct Entry {
        int16_t symbol = -1;
        int16_t length = 0;
    };

    static size_t reversed(uint32_t word, int length)
    {
        size_t result = 0;
        for (int i = 0; i < length; ++i, word >>= 1)
            result = result << 1 | (word & 1);
        return result;
    }

    std::vector<Entry> m_entries;
    int m_width = 0;
};

size_t takeLength(int symbol, BitReader& bits)
{
    const int code = symbol - endOfBlock - 1;
    if (code == 28)
        return 3 + bits.take(16);
    if (code < 8)
        return 3 + code;
    const int extra = code / 4 - 1;
    return 3 + ((4 + code % 4) << extra) + bits.take(extra);
}

size_t takeDistance(int code, BitReader& bits)
{
    if (code < 4)
        return 1 + code;
    const int extra = code / 2 - 1;
    return 1 + ((2 + code % 2) << extra) + bits.take(extra);
}

class Deflate64Stream : public ByteStream {
public:
    explicit Deflate64Stream(StreamPtr source) : m_input(std::move(source))
    {
        m_output.reserve(windowSize + outputStep + longestMatch + 8);
    }

    Result<size_t> readSome(std::span<char> out) override
    {
        while (m_delivered == m_written && (m_block != Block::None || !m_lastBlock))
            ARROW_RETURN_NOT_OK(advance());
        const size_t count = std::min(out.size(), m_written - m_delivered);
        std::memcpy(out.data(), m_output.data() + m_delivered, count);
        m_delivered += count;
        return count;
    }

private:
    enum class Block { None, Stored, Coded };

    Status advance()
    {
        if (m_written >= windowSize + outputStep) {
            std::memmove(m_output.data(), m_output.data() + m_written - windowSize, windowSize);
            m_written = m_delivered = windowSize;
        }
        constexpr size_t longestBlockHeader = 1024;
        ARROW_ASSIGN_OR_RAISE(const auto input, m_input.peek(longestBlockHeader));
        m_bits.attach(input);
        m_reserve = input.size() < longestBlockHeader ? 0 : 32;
        const bool valid = m_block == Block::None     ? startBlock()
                           : m_block == Block::Stored ? copy()
                                                      : decode();
        m_input.consume(input.size() - m_bits.bytesLeft());
        if (m_bits.overran())
            return truncated();
        return valid ? Status::OK() : damaged(phrase("it cannot be inflated"));
    }

    bool mayContinue() const
    {
        return m_written < windowSize + outputStep && m_bits.bytesLeft() >= m_reserve && !m_bits.overran();
    }

    bool startBlock()
    {
        m_bits.refill();
        m_lastBlock = m_bits.take(1) == 1;
        const uint32_t type = m_bits.take(2);
        m_block = type == 0 ? Block::Stored : Block::Coded;
        if (type != 0)
            return type == 1 ? useFixedCodes() : type == 2 && readCodes();
        m_bits.alignToByte();
        m_storedBytes = m_bits.take(16);
        return (m_storedBytes ^ m_bits.take(16)) == 0xffff;
    }

    bool useFixedCodes()
    {
        std::array<uint8_t, 288> lengths{};
        for (size_t symbol = 0; symbol < lengths.size(); ++symbol)
            lengths[symbol] = symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7;
        return m_symbols.assign(lengths) && m_distances.assign(std::vector<uint8_t>(32, 5));
    }

    bool readCodes()
    {
        const size_t symbolCount = 257 + m_bits.take(5);
        const size_t total = symbolCount + 1 + m_bits.take(5);
        constexpr std::array order{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
        std::array<uint8_t, order.size()> lengthsOfLengths{};
        for (const int symbol : std::span(order).first(4 + m_bits.take(4))) {
            m_bits.refill();
            lengthsOfLengths[symbol] = static_cast<uint8_t>(m_bits.take(3));
        }
        HuffmanCode lengthCode;
        if (!lengthCode.assign(lengthsOfLengths))
            return false;

        std::vector<uint8_t> lengths;
        while (lengths.size() < total) {
            m_bits.refill();
            const int symbol = lengthCode.decode(m_bits);
            if (symbol < 0 || (symbol == 16 && lengths.empty()))
                return false;
            if (symbol < 16)
                lengths.push_back(static_cast<uint8_t>(symbol));
            else if (symbol == 16)
                lengths.resize(lengths.size() + 3 + m_bits.take(2), uint8_t{lengths.back()});
            else
                lengths.resize(lengths.size() + (symbol == 17 ? 3 + m_bits.take(3) : 11 + m_bits.take(7)));
        }
        return lengths.size() == total && m_symbols.assign(std::span(lengths).first(symbolCount)) &&
               m_distances.assign(std::span(lengths).subspan(symbolCount));
    }

    bool copy()
    {
        for (; m_storedBytes > 0 && mayContinue(); --m_storedBytes) {
            m_bits.refill();
            m_output.data()[m_written++] = static_cast<char>(m_bits.take(8));
        }
        if (m_storedBytes == 0)
            m_block = Block::None;
        return true;
    }

    bool decode()
    {
        char* const output = m_output.data();
        while (mayContinue()) {
            m_bits.refill();
            const int symbol = m_symbols.decode(m_bits);
            if (symbol < 0 || symbol > 285)
                return false;
            if (symbol < endOfBlock) {
                output[m_written++] = static_cast<char>(symbol);
                continue;
            }
            if (symbol == endOfBlock) {
                m_block = Block::None;
                break;
            }
            const size_t length = takeLength(symbol, m_bits);
            m_bits.refill();
            const int code = m_distances.decode(m_bits);
            const size_t distance = code < 0 ? SIZE_MAX : takeDistance(code, m_bits);
            if (distance > m_written)
                return false;
            repeat(output + m_written, distance, length);
            m_written += length;
        }
        return true;
    }

    /// May write up to seven bytes too many.
    static void repeat(char* to, size_t distance, size_t length)
    {
        const char* from = to - distance;
        if (distance >= 8) {
            for (size_t i = 0; i < length; i += 8)
                std::memcpy(to + i, from + i, 8);
        } else {
            for (size_t i = 0; i < length; ++i)
                to[i] = from[i];
        }
    }

    BufferedStream m_input;
    BitReader m_bits;
    /// Decoding pauses for more input with this much left, so that no symbol is cut.
    size_t m_reserve = 0;
    Block m_block = Block::None;
    bool m_lastBlock = false;
    uint32_t m_storedBytes = 0;
    HuffmanCode m_symbols;
    HuffmanCode m_distances;
    Scratch<char> m_output;
    size_t m_written = 0;
    size_t m_delivered = 0;
};

} // namespace

StreamPtr deflate64Stream(StreamPtr source)
{
    return std::make_unique<Deflate64Stream>(std::move(source));
}

} // namespace casement
