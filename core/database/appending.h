#pragma once

#include "core/database/servertable.h"
#include "core/table/stack.h"

namespace casement::db {

/// As matchColumns() does, but the target's types stay as they are.
std::vector<ColumnMatch> matchColumns(const ServerTable& target, const Table& source);

/// Whole or not at all, with one INSERT ... SELECT, unless a value would be changed. Tells how many rows
/// there were.
Result<int64_t> appendRows(const ServerTable& target, const ServerTable& source, Progress& progress);

/// The same for rows that must be sent first.
Result<int64_t> appendRows(const ServerTable& target, const Table& source, Progress& progress);

} // namespace casement::db
