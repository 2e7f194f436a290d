#pragma once

#include "core/query/groups.h"
#include "core/query/moments.h"

namespace casement {

struct Histogram {
    /// One more than there are counts. A bin holds the values from its edge up to, but not at, the next.
    std::vector<Value> edges;
    std::vector<int64_t> counts;
};

struct Frequency {
    Value value;
    int64_t count = 0;
};

/// Exact facts about one column of a view.
struct Profile {
    int64_t rows = 0;
    int64_t missing = 0;
    /// Without the missing value.
    int64_t distinct = 0;
    /// The most frequent first, without the missing value.
    std::vector<Frequency> top;
    /// The least value, the quartiles by SAS's definition 5, and the greatest. Not for text.
    std::vector<Value> quartiles;
    Histogram histogram;
    /// For numbers only.
    Moments moments;
};

struct ProfileDetail {
    size_t topValues = 8;
    int bins = 24;
};

/// All but the moments, from the groups of one column.
Result<Profile> profileOf(const Groups& groups, const ProfileDetail& detail);
Result<Profile> profileColumn(const View& view, int column, const ProfileDetail& detail, Progress& progress);

} // namespace casement
