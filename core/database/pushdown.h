#pragma once

#include "core/database/servertable.h"

namespace casement::db {

/// A WHERE in SQL. It passes every row that the WHERE does, and perhaps more.
struct Pushed {
    /// Empty for all rows.
    QString sql;
    /// No part was left out.
    bool complete = true;
    /// If complete, the only rows that it may pass wrongly meet this. Empty if there can be none.
    QString doubt;
};

/// What is faulty or unknown is left out.
Pushed pushDown(const QString& where, const ServerTable& table);

/// Just the rows that pass, or nothing if the server cannot tell them exactly. It may be asked whether any
/// row is in doubt.
Result<std::optional<ServerTable>> filterOnServer(const ServerTable& table, const QString& where,
                                                  Progress& progress);

} // namespace casement::db
