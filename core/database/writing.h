#pragma once

#include "core/database/servertable.h"

namespace casement::db {

// What saving and appending share. No write is tried twice.

QString unusedName();

/// The columns that would hold a table. Decimals and booleans get their own types back, if all their values
/// still fit.
ServerTable layOut(const DatabasePtr& database, const QString& relation, const Table& table);
/// `kind` is TABLE or TEMPORARY TABLE.
Status createAndFill(Connection& connection, const ServerTable& laid, const Table& table, const char* kind);

/// In a transaction, where there are any.
Status write(const Database& database, Progress& progress, const std::function<Status(Connection&)>& work);
/// For what must not be left half done, and so cannot be cancelled.
Status executeWhatever(const Database& database, const QString& sql);

} // namespace casement::db
