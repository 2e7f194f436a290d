#include "core/formats/sas/rowcodec.h"

#include <algorithm>
#include <utility>

namespace casement::sas {
namespace {

/// Stops at the first step that would leave either side.
class Expansion {
public:
    Expansion(std::string_view packed, std::span<char> row) : m_packed(packed), m_row(row) {}

    bool hasInput() const { return m_sound && !m_packed.empty(); }
    bool isComplete() const { return m_sound && m_filled == m_row.size(); }

    size_t next()
    {
        m_sound = hasInput();
        const size_t byte = m_sound ? static_cast<unsigned char>(m_packed.front()) : 0;
        m_packed.remove_prefix(m_sound ? 1 : 0);
        return byte;
    }

    void copy(size_t count)
    {
        if (!fits(count, count <= m_packed.size()))
            return;
        m_filled += m_packed.copy(m_row.data() + m_filled, count);
        m_packed.remove_prefix(count);
    }

    void fill(size_t count, size_t byte)
    {
        if (fits(count, true))
            std::fill_n(m_row.data() + std::exchange(m_filled, m_filled + count), count,
                        static_cast<char>(byte));
    }

    void repeat(size_t distance, size_t count)
    {
        for (size_t left = fits(count, distance <= m_filled) ? count : 0; left > 0; --left, ++m_filled)
            m_row[m_filled] = m_row[m_filled - distance];
    }

private:
    bool fits(size_t count, bool sourceHasIt)
    {
        return m_sound = m_sound && sourceHasIt && count <= m_row.size() - m_filled;
    }

    std::string_view m_packed;
    std::span<char> m_row;
    size_t m_filled = 0;
    bool m_sound = true;
};

} // namespace

bool expandRunLengths(std::string_view packed, std::span<char> row)
{
    constexpr std::string_view fillers("@ \0", 3);
    Expansion out(packed, row);
    while (out.hasInput()) {
        const size_t control = out.next();
        const size_t command = control >> 4;
        const size_t low = control & 15;
        if (command <= 1) {
            out.copy(64 + command * 4096 + low * 256 + out.next());
        } else if (command == 2) {
            out.copy(96 + low);
        } else if (command == 3) {
            return false;
        } else if (command <= 7) {
            const size_t count = (command == 4 ? 18 : 17) + low * 256 + out.next();
            out.fill(count, command == 4 ? out.next() : fillers[command - 5]);
        } else if (command <= 11) {
            out.copy(1 + (command - 8) * 16 + low);
        } else {
            out.fill((command == 12 ? 3 : 2) + low, command == 12 ? out.next() : fillers[command - 13]);
        }
    }
    return out.isComplete();
}

bool expandRoss(std::string_view packed, std::span<char> row)
{
    Expansion out(packed, row);
    while (out.hasInput()) {
        const size_t high = out.next();
        const size_t flags = high << 8 | out.next();
        for (size_t flag = 0x8000; flag > 0 && out.hasInput(); flag >>= 1) {
            if ((flags & flag) == 0) {
                out.copy(1);
                continue;
            }
            const size_t control = out.next();
            const size_t command = control >> 4;
            const size_t amount = (control & 15) + (command == 0 ? 0 : out.next() << 4);
            if (command <= 1)
                out.fill(amount + (command == 0 ? 3 : 19), out.next());
            else
                out.repeat(amount + 3, command == 2 ? out.next() + 16 : command);
        }
    }
    return out.isComplete();
}

} // namespace casement::sas
