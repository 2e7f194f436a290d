#pragma once

#include "core/database/database.h"
#include "core/table/table.h"

#include <mutex>

namespace casement::db {

/// Some or all rows and columns of a table in a database.
struct ServerTable {
    DatabasePtr database;
    /// As the server spells it.
    QString name;
    /// Quoted.
    QString relation;
    std::vector<SqlColumn> columns;
    /// In SQL. Empty for all rows.
    QString condition;
    /// What tells all its rows apart, if anything short of their values does.
    QStringList identity;

    /// How the whole table was when it was opened in place.
    struct Opening {
        std::vector<SqlColumn> columns;
        std::mutex mutex;
        /// The last data version at which they were still so.
        QString version;
    };
    std::shared_ptr<Opening> opening;

    /// Its columns have the likeliest types. The name may be in any case.
    static Result<ServerTable> find(const DatabasePtr& database, Connection& connection, const QString& name);
    /// Settles the types that depend on the values, by the rows of `from`.
    Status settleTypes(Connection& connection, const QString& from);

    /// Refuses if it was opened in place, and its columns are no longer as they were.
    Status checkUnchanged(Connection& connection) const;
    /// Database::read(), after that check.
    Status read(Progress& progress, const std::function<Status(Connection&)>& work) const;
    bool isSameTable(const Database& other, const QString& otherName) const;

    Result<int64_t> count(Connection& connection) const;
    Result<int64_t> count(Progress& progress) const;
    /// Refuses a WHERE that is faulty for these columns.
    Status checkWhere(const QString& where) const;

    /// With no rows.
    TablePtr shape() const;
    /// Only the named columns, in their order. All for no names.
    Result<ServerTable> project(const QStringList& names) const;
    /// Those of its columns that are among the names, and at least one.
    ServerTable narrowed(const QStringList& names) const;
    ServerTable where(const QString& sql) const;
    /// Its FROM and WHERE.
    QString from() const;
    /// By its identity, or nothing if it has none.
    QString orderBy() const;
};

using ServerTablePtr = std::shared_ptr<const ServerTable>;

/// The one of `names` that is meant, or nothing.
Result<QString> matchingName(const QStringList& names, const QString& name);

} // namespace casement::db
