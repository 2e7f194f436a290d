#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

#include <functional>
#include <span>

namespace casement {

/// The given columns in the given order. No cell is copied.
TablePtr project(const Table& table, std::span<const int> columns);
Result<TablePtr> project(const Table& table, const QStringList& names);

/// Two tables with the same batch sizes, side by side.
TablePtr beside(const Table& left, const Table& right);

/// The table with `edit` applied to a copy of each batch, on all cores.
Result<TablePtr> editBatches(const Table& table, std::vector<Column> columns,
                             const std::function<Status(size_t index, Batch&)>& edit, Progress& progress);

/// In bytes.
size_t longestText(const Table& table, int column);

/// Whether every value of the column stays the same in the wider type.
bool widensExactly(const Table& table, int column, ColumnType wider);

} // namespace casement
