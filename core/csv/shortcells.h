#pragma once

#include "core/csv/cells.h"

namespace casement::csv {

// Work on a stretch of a column with SIMD, and with no branch that depends on a cell.

constexpr size_t stretchRows = 64;

/// A bit for each row of the stretch.
struct Stretch {
    /// No bytes at all. Their values are 0.
    uint64_t empty;
    /// Left for the caller to read.
    uint64_t pending;
};

inline Stretch allPending(const Cells& cells, size_t first)
{
    return {0, UINT64_MAX >> (stretchRows - std::min(stretchRows, cells.count - first))};
}

/// Leaves every cell that is not empty pending.
Stretch findEmptyCells(const Cells& cells, size_t first);

// These read cells of up to eight bytes as quick::integer() and quick::real() do. `values` has room for a
// whole stretch, even where the column ends before it.
Stretch readShortIntegers(const Cells& cells, size_t first, int64_t* values);
Stretch readShortReals(const Cells& cells, size_t first, char mark, double* values);

} // namespace casement::csv
