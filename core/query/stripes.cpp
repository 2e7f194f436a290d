#include "core/query/stripes.h"

#include "core/base/parallel.h"

#include <bit>

namespace casement {

Stripes::Stripes(const Table& table, size_t stateSize) : m_batches(table.batches().size())
{
    // Merging the states should be a small part of the work.
    constexpr size_t mostStripes = 16;
    constexpr size_t rowsForEachItem = 16;
    const size_t worthwhile = table.rowCount() / (rowsForEachItem * std::max<size_t>(stateSize, 1024));
    m_count = std::bit_floor(std::clamp<size_t>(std::min(worthwhile, m_batches), 1, mostStripes));
}

Status Stripes::run(const std::function<void(size_t, size_t)>& work, Progress& progress) const
{
    return parallelFor(m_count, [&](size_t stripe) {
        for (size_t batch = m_batches * stripe / m_count; batch < m_batches * (stripe + 1) / m_count;
             ++batch) {
            ARROW_RETURN_NOT_OK(progress.check());
            work(stripe, batch);
        }
        return Status::OK();
    });
}

} // namespace casement
