#pragma once

#include "core/table/chunk.h"

namespace casement {

/// How a file stores dates, times or integers as doubles.
struct Meaning {
    ColumnType type = ColumnType::Double;
    int64_t microsPerUnit = microsPerSecond;
    /// The day from which it counts, as a Date.
    int64_t epochDay = 0;
    /// Set if it counts in uneven steps, such as months. It gives the even units.
    double (*evenUnits)(double) = nullptr;

    double unitsOf(int64_t micros) const;
    /// A double cannot tell all microseconds apart, so this is the roundest count that it can stand for.
    int64_t microsOf(double units) const;
};

/// The type that a column of doubles gets after so many misfits.
ColumnType typeAfter(const Meaning& meaning, int misfits);

/// Null if a value does not fit the type.
Result<Chunk> convertDoubles(const Chunk& doubles, const Meaning& meaning, ColumnType type);

} // namespace casement
