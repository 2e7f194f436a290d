#pragma once

#include "core/database/servertable.h"
#include "core/table/table.h"

namespace casement::db {

/// A number, date or time that a server sent for Database::fetched(), or nothing if the type cannot hold it
/// exactly.
std::optional<Value> decode(const Sent& sent, ColumnType type);

/// One of the things that a query selects.
struct Selected {
    Column column;
    QString sql;
    bool isDecimal = false;

    static std::vector<Selected> allOf(const ServerTable& table);
};

/// Runs SELECT `items` `rest`, and hands over its rows in batches.
Status selectBatches(Connection& connection, std::span<const Selected> items, const QString& rest,
                     const std::function<Status(Batch)>& take);
Result<TablePtr> selectTable(Connection& connection, std::span<const Selected> items, const QString& rest);

} // namespace casement::db
