#pragma once

#include "core/base/result.h"

#include <QtEndian>

#include <string_view>

namespace casement {

/// Reads numbers at places that a file gives, and so cannot be trusted. A read past the end gives zeros, and
/// is remembered.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes = {}, bool bigEndian = false)
        : m_bytes(bytes), m_bigEndian(bigEndian)
    {
    }

    size_t size() const { return m_bytes.size(); }
    bool overran() const { return m_overran; }

    std::string_view bytes(uint64_t at, uint64_t count) const
    {
        const bool inside = at <= size() && count <= size() - at;
        m_overran |= !inside;
        return inside ? m_bytes.substr(at, count) : std::string_view();
    }

    template <typename T>
    T number(uint64_t at) const
    {
        const std::string_view stored = bytes(at, sizeof(T));
        if (stored.empty())
            return 0;
        return m_bigEndian ? qFromBigEndian<T>(stored.begin()) : qFromLittleEndian<T>(stored.begin());
    }

    uint8_t u8(uint64_t at) const { return number<uint8_t>(at); }
    uint16_t u16(uint64_t at) const { return number<uint16_t>(at); }
    uint32_t u32(uint64_t at) const { return number<uint32_t>(at); }
    /// Of 1, 2, 4 or 8 bytes.
    uint64_t word(uint64_t at, size_t width) const
    {
        return width == 8 ? number<quint64>(at) : width == 4 ? u32(at) : width == 2 ? u16(at) : u8(at);
    }

private:
    std::string_view m_bytes;
    bool m_bigEndian;
    mutable bool m_overran = false;
};

} // namespace casement
