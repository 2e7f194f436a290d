#pragma once

#include "core/base/scratch.h"
#include "core/table/chunk.h"

#include <cmath>
#include <span>

namespace casement {

// SIMD loops over numbers, none of which is missing. There must be at least one.

template <typename T>
struct Extremes {
    T least;
    T greatest;
};

Extremes<int64_t> extremesOf(std::span<const int64_t> values);
Extremes<double> extremesOf(std::span<const double> values);

/// With what rounding has taken from it (Knuth's two-sum).
struct CarefulSum {
    double rounded = 0;
    double lost = 0;

    void add(double value)
    {
        const double next = rounded + value;
        lost += (rounded - (next - (next - rounded))) + (value - (next - rounded));
        rounded = next;
    }

    void add(const CarefulSum& more)
    {
        add(more.rounded);
        lost += more.lost;
    }

    double value() const { return std::isfinite(rounded) ? rounded + lost : rounded; }
};

CarefulSum sumOf(std::span<const double> values);
/// It must not overflow.
int64_t sumOf(std::span<const int64_t> values);

/// Sums of the first four powers of the deviations from some number.
using PowerSums = std::array<double, 4>;

PowerSums powerSumsOf(std::span<const int64_t> values, double centre);
PowerSums powerSumsOf(std::span<const double> values, double centre);

/// Whether each is the double nearest to a whole number divided by `scale`.
bool areFractions(std::span<const double> values, double scale);

bool hasNaN(std::span<const double> values);

/// A chunk's values side by side, in `scratch` if need be. T is double for doubles, and int64_t for the rest.
template <typename T>
std::span<const T> presentValues(const arrow::ArrayData& chunk, ColumnType type, Scratch<T>& scratch)
{
    if (chunk.GetNullCount() == 0 && type != ColumnType::Date)
        return {chunk.GetValues<T>(1), static_cast<size_t>(chunk.length)};
    T* const out = scratch.reserve(chunk.length);
    size_t count = 0;
    const auto gather = [&, present = Presence(chunk)](const auto* values) {
        for (int64_t row = 0, rows = chunk.length; row < rows; ++row) {
            out[count] = values[row];
            count += present[row] ? 1 : 0;
        }
    };
    if (type == ColumnType::Date)
        gather(chunk.GetValues<int32_t>(1));
    else
        gather(chunk.GetValues<T>(1));
    return {out, count};
}

} // namespace casement
