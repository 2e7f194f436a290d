#pragma once

#include "core/database/servertable.h"
#include "core/query/rows.h"

namespace casement::db {

/// What is equal in SQL where the column's values are equal here, with NULL for missing.
QString keyOf(const SqlColumn& column);
/// What orders such keys as they are ordered here.
QString orderOf(const QString& key, ColumnType type, const Database& database);

Result<Tally> tallyOnServer(const ServerTable& table, std::span<const int> keys,
                            std::span<const int> measured, Deviations deviations, Progress& progress);
/// Without the missing value.
Result<std::vector<Frequency>> mostFrequent(const ServerTable& table, int column, size_t count,
                                            Progress& progress);

} // namespace casement::db
