#pragma once

#include "core/database/database.h"
#include "core/table/table.h"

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

    /// Its columns have the likeliest types. The name may be in any case.
    static Result<ServerTable> find(const DatabasePtr& database, Connection& connection, const QString& name);
    /// Settles the types that depend on the values, by the rows of `from`.
    Status settleTypes(Connection& connection, const QString& from);

    /// With no rows.
    TablePtr shape() const;
    /// Only the named columns, in their order.
    Result<ServerTable> project(const QStringList& names) const;
    /// Those of its columns that are among the names, and at least one.
    ServerTable narrowed(const QStringList& names) const;
    ServerTable where(const QString& sql) const;
    /// Its FROM and WHERE.
    QString from() const;
};

using ServerTablePtr = std::shared_ptr<const ServerTable>;

/// The one of `names` that is meant, or nothing.
QString matchingName(const QStringList& names, const QString& name);

} // namespace casement::db
