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
    BulkArray<int64_t> sizes;
    BulkArray<int64_t> firstRows;

    static Result<Groups> of(const RowKeys& keys, Progress& progress);
    static Result<Groups> of(const TablePtr& table, Progress& progress);
    /// Groups a view's rows by some of its columns.
    static Result<Groups> of(const View& view, std::span<const int> columns, Progress& progress);

    size_t count() const { return sizes.size(); }
    /// For many rows, `numbers` is faster.
    size_t groupOf(int64_t row) const { return numbers.at(row); }
    /// Blank text is missing.
    Value value(size_t group, int column = 0) const;
    /// A row for each group.
    Result<View> distinctRows() const;
    /// Those rows, grouped by `count` of their columns from `first`.
    Result<Groups> coarser(size_t first, size_t count, Progress& progress) const;
};

} // namespace casement
