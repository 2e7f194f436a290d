#pragma once

#include "core/query/view.h"

namespace casement {

struct Assignment {
    QString column;
    /// A DATA step expression, which sees the row as it was before the update.
    QString value;
};

// The view's rows must be in the table's order. Batches that hold none of them stay shared.

/// An integer column that gets fractions becomes double, if no value changes that way.
Result<TablePtr> updateRows(const View& view, const std::vector<Assignment>& assignments, Progress& progress);
Result<TablePtr> deleteRows(const View& view, Progress& progress);

} // namespace casement
