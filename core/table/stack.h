#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

namespace casement {

/// How one column fares when the rows of a source go below those of a target.
struct ColumnMatch {
    /// Its place in each table, or -1.
    int target = -1;
    int source = -1;
    /// What it becomes.
    Column column;
    /// Why the two cannot be joined, if so.
    QString conflict;
};

/// Matches by name: the target's columns, then those that only the source has. Types widen only where no
/// value changes, and a column with no values takes the other's type.
std::vector<ColumnMatch> matchColumns(const Table& target, const Table& source);

/// Refuses the first that has a conflict.
Status checkMatches(std::span<const ColumnMatch> matches);

/// The target's rows, then the source's. Cells are shared unless their column widens.
Result<TablePtr> stack(const Table& target, const Table& source, const std::vector<ColumnMatch>& matches,
                       Progress& progress);

} // namespace casement
