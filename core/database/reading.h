#pragma once

#include "core/database/servertable.h"
#include "core/import/options.h"
#include "core/import/report.h"

namespace casement::db {

/// Loads a table, of which the server sends only the columns that are needed and the rows that may pass. A
/// preview has the first guessingRows of them, and the server's estimate of all its rows or -1.
Result<Import> loadTable(const DatabasePtr& database, const QString& name, ImportOptions options,
                         bool preview, Progress& progress);

/// The same for a table that is open in place, in the order of its identity if it has one.
Result<TablePtr> download(const ServerTable& table, const QString& where, Progress& progress);

/// Leaves its rows on the server.
Result<ServerTable> openInPlace(const DatabasePtr& database, const QString& name, const QString& where,
                                const QStringList& vars, Progress& progress);

} // namespace casement::db
