#pragma once

#include "core/database/servertable.h"
#include "core/table/stack.h"

namespace casement::db {

// Each of these happens whole or not at all, and none is tried twice.

/// `old` is the name of the table that it replaces, if any.
Status saveTable(const DatabasePtr& database, const QString& name, const QString& old, const Table& table,
                 Progress& progress);

/// As matchColumns() does, but the target's types stay as they are.
std::vector<ColumnMatch> matchColumns(const ServerTable& target, const Table& source);

/// With one INSERT ... SELECT, unless a value would be changed. Tells how many rows there were.
Result<int64_t> appendRows(const ServerTable& target, const ServerTable& source, Progress& progress);
/// The same for rows that must be sent first.
Result<int64_t> appendRows(const ServerTable& target, const Table& source, Progress& progress);

} // namespace casement::db
