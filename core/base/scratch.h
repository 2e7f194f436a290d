#pragma once

#include <algorithm>
#include <memory>

namespace casement {

/// Working memory that is reused from block to block and, unlike a vector's, never filled with zeros.
template <typename T>
class Scratch {
public:
    /// Makes room for `count` items, keeping the first `kept`.
    T* reserve(size_t count, size_t kept = 0)
    {
        if (count > m_capacity) {
            m_capacity = std::max(count, m_capacity + m_capacity / 2);
            auto larger = std::make_unique_for_overwrite<T[]>(m_capacity);
            std::copy_n(m_items.get(), kept, larger.get());
            m_items = std::move(larger);
        }
        return m_items.get();
    }

    T* data() const { return m_items.get(); }

private:
    std::unique_ptr<T[]> m_items;
    size_t m_capacity = 0;
};

} // namespace casement
