#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

namespace casement {

/// Shares a table's batches among threads that each need a state of `stateSize` items. How it does so depends
/// only on the table, so that sums come out the same on any number of cores.
class Stripes {
public:
    Stripes(const Table& table, size_t stateSize);

    size_t count() const { return m_count; }
    /// Each stripe is a run of batches, and gets them in order.
    Status run(const std::function<void(size_t stripe, size_t batch)>& work, Progress& progress) const;

private:
    size_t m_batches;
    size_t m_count;
};

} // namespace casement
