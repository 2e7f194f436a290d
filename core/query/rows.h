#pragma once

#include "core/query/census.h"
#include "core/query/profile.h"
#include "core/query/sort.h"

namespace casement {

struct Tally {
    /// Of a server's rows, their table has one row for each group.
    Groups groups;
    /// By measured column, and then by group. Those of text have only a count.
    std::vector<std::vector<Moments>> moments;
};

/// What can be asked of some rows without having them at hand. Safe on any thread.
class Rows {
public:
    virtual ~Rows() = default;

    /// Only its columns matter.
    virtual const TablePtr& shape() const = 0;
    /// Null if they are on a server.
    virtual const View* inMemory() const { return nullptr; }

    virtual Result<int64_t> count(Progress& progress) const = 0;
    /// Up to `count` rows from `first`. Rows that the keys do not tell apart have the same order every time.
    virtual Result<View> page(const std::vector<SortKey>& keys, int64_t first, int64_t count,
                              Progress& progress) const = 0;
    virtual Result<Tally> tally(std::span<const int> keys, std::span<const int> measured,
                                Deviations deviations, Progress& progress) const = 0;
    virtual Result<Census> census(int column, Progress& progress) const = 0;
    virtual Result<Profile> profile(int column, const ProfileDetail& detail, Progress& progress) const = 0;
};

using RowsPtr = std::shared_ptr<const Rows>;

RowsPtr rowsIn(View view);

/// One of a Tally's measured columns. The groups are of the view's rows.
Result<std::vector<Moments>> measure(const View& view, const Groups& groups, int column,
                                     Deviations deviations, Progress& progress);

} // namespace casement
