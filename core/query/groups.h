#pragma once

#include "core/query/rowkeys.h"
#include "core/query/view.h"

namespace casement {

/// The rows of a table that are equal in all its columns, numbered in the order of their values. A table with
/// no columns is one group.
struct Groups {
    TablePtr table;
    RowKeys numbers;
    // By group.
    std::vector<int64_t> sizes;
    std::vector<int64_t> firstRows;

    static Result<Groups> of(TablePtr table, Progress& progress);
    /// Groups a view's rows by some of its columns.
    static Result<Groups> of(const View& view, std::span<const int> columns, Progress& progress);

    size_t count() const { return sizes.size(); }
    size_t groupOf(int64_t row) const { return numbers.keys()[row]; }
    /// Blank text is missing.
    Value value(size_t group, int column = 0) const;
    /// A row for each group.
    View distinctRows() const;
};

} // namespace casement
