#pragma once

#include "core/base/memory.h"
#include "core/base/progress.h"
#include "core/table/gather.h"

namespace casement {

/// Some rows of a table in some order: row numbers, not copies. Cheap to copy and safe on any thread.
class View {
public:
    View() = default;
    /// All rows, in the table's order.
    explicit View(TablePtr table) : m_table(std::move(table)), m_rowCount(m_table->rowCount()) {}
    View(TablePtr table, BulkArray<Pick> picks)
        : m_table(std::move(table)), m_picks(std::move(picks)), m_rowCount(std::ssize(m_picks))
    {
    }

    const TablePtr& table() const { return m_table; }
    int64_t rowCount() const { return m_rowCount; }

    /// Whether it is all of the table's rows, in their order.
    bool isWhole() const { return m_picks.empty() && m_rowCount == m_table->rowCount(); }
    Pick pick(int64_t row) const;
    /// The row's number in the table, from 0.
    int64_t sourceRow(int64_t row) const;
    /// Where one of the table's rows is in the view, or -1.
    int64_t rowOf(int64_t sourceRow) const;
    /// For a view in the table's order, how many of its rows come before one of the table's.
    int64_t rowsBefore(int64_t sourceRow) const;
    Value value(int64_t row, int column) const;

    /// Up to `count` rows from `first`.
    View slice(int64_t first, int64_t count) const;
    /// The same rows of a table with the same batch sizes.
    View over(TablePtr table) const;
    View select(std::span<const int> columns) const;

    /// A table of just these rows. It shares the cells if they are a run of the table's.
    Result<TablePtr> toTable(Progress& progress) const;
    /// The same for some columns, in batches whose sizes do not depend on which.
    Result<TablePtr> toTable(std::span<const int> columns, Progress& progress) const;

private:
    TablePtr m_table;
    /// Empty for a run of the table's rows.
    BulkArray<Pick> m_picks;
    int64_t m_first = 0;
    int64_t m_rowCount = 0;
};

} // namespace casement
