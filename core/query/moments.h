#pragma once

#include "core/query/groups.h"

namespace casement {

/// What is known of a group's numbers, dates or times, in the units in which they are stored.
struct Moments {
    int64_t count = 0;
    double sum = 0;
    /// Set for integers, unless it overflows.
    std::optional<int64_t> exactSum;
    Value least;
    Value greatest;
    // Sums of the powers of the deviations from the mean.
    double squares = 0;
    double cubes = 0;
    double fourths = 0;

    /// Exact if it can be, and missing for no values.
    Value total() const;

    // Each is NaN where it is not defined.
    double mean() const;
    double variance() const;
    double standardError() const;
    double skewness() const;
    double kurtosis() const;
    /// Two-sided, for a mean of zero.
    double tProbability() const;
};

enum class Deviations { Skip, Measure };

/// For each group, or for all rows as one if there are no groups. The column must not be text, and
/// the groups' table must have the same batch sizes.
Result<std::vector<Moments>> momentsOf(const Table& table, int column, const Groups* groups,
                                       Deviations deviations, Progress& progress);

/// A number, date or time as a double, and NaN for anything else.
double toReal(const Value& value);

} // namespace casement
