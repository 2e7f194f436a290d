#include "core/database/paging.h"

#include "core/database/comparison.h"
#include "core/database/decode.h"
#include "core/database/tally.h"

namespace casement::db {
namespace {

Result<TablePtr> selectInOrder(Connection& connection, const ServerTable& table,
                               std::span<const Selected> items, std::span<const Ordering> order,
                               int64_t first, int64_t count)
{
    QStringList parts;
    for (const Ordering& key : order)
        parts.append(key.sql + (key.descending ? " DESC" : " ASC") +
                     (key.isIdentity   ? ""
                      : key.descending ? " NULLS LAST"
                                       : " NULLS FIRST"));
    return selectTable(
        connection, items,
        fill("%1 ORDER BY %2 %3", table.from(), parts.join(", "), table.database->slice(first, count)));
}

/// True of the rows that come before the one with these values of the keys.
QString isBefore(const Table& values, std::span<const Ordering> keys, const Database& database)
{
    QStringList cases;
    QStringList ties;
    for (int index = 0; index < values.columnCount(); ++index) {
        const Ordering& key = keys[index];
        const Value value = values.value(0, index);
        const QString literal = isMissing(value) ? QString() : database.literal(value, key.type);
        const QString before =
            isMissing(value) ? (key.descending ? key.sql + " IS NOT NULL" : never)
                             : fill(key.descending ? "%1 > %2" : "(%1 < %2 OR %1 IS NULL)", key.sql, literal);
        cases.append(allOf(ties + QStringList{before}));
        ties.append(isMissing(value) ? key.sql + " IS NULL" : fill("%1 = %2", key.sql, literal));
    }
    return anyOf(cases);
}

/// A server holds all rows before a page while it looks for it. So they are first cut off by a few keys
/// alone.
Status skipAhead(Connection& connection, ServerTable& table, const Order& order, int64_t& first)
{
    constexpr int64_t farIn = 20'000;
    const std::span keys = std::span(order).first(std::min<size_t>(2, order.size()));
    if (first < farIn || order.back().isIdentity)
        return Status::OK();
    std::vector<Selected> items;
    for (const Ordering& key : keys)
        items.push_back({{.type = key.type}, table.database->fetched(key.sql, key.type)});
    ARROW_ASSIGN_OR_RAISE(const TablePtr boundary, selectInOrder(connection, table, items, keys, first, 1));
    if (boundary->rowCount() == 0)
        return Status::OK();
    const QString before = isBefore(*boundary, keys, *table.database);
    ARROW_ASSIGN_OR_RAISE(const int64_t skipped, table.where(before).count(connection));
    first = std::max<int64_t>(0, first - skipped);
    table = table.where(fill("CASE WHEN %1 THEN 0 ELSE 1 END = 1", before));
    return Status::OK();
}

Ordering orderingOf(const SqlColumn& column, bool descending, const Database& database)
{
    const ColumnType type = column.column.type;
    return {orderOf(keyOf(column), type, database),
            type == ColumnType::Varchar ? ColumnType::Varbinary : type, descending};
}

Result<View> reversed(const TablePtr& rows)
{
    const View all(rows);
    ARROW_ASSIGN_OR_RAISE(const auto picks, BulkArray<Pick>::make(all.rowCount()));
    for (int64_t row = 0; row < all.rowCount(); ++row)
        picks[row] = all.pick(all.rowCount() - 1 - row);
    return View(rows, picks);
}

} // namespace

Result<Order> orderBy(const ServerTable& table, const std::vector<SortKey>& keys)
{
    const TablePtr shape = table.shape();
    Order order;
    for (const SortKey& key : keys) {
        ARROW_ASSIGN_OR_RAISE(const int column, shape->findColumn(key.column));
        order.push_back(orderingOf(table.columns[column], key.descending, *table.database));
    }
    return order;
}

Order tieBreakers(const ServerTable& table)
{
    Order order;
    for (const QString& part : table.identity)
        order.push_back({.sql = part, .isIdentity = true});
    if (!order.empty())
        return order;
    for (const SqlColumn& column : table.columns)
        order.push_back(orderingOf(column, false, *table.database));
    // Texts that differ only in their trailing blanks are still tied.
    for (const SqlColumn& column : table.columns) {
        if (column.column.type == ColumnType::Varchar)
            order.push_back({fill("length(%1)", column.value)});
    }
    return order;
}

Result<View> fetchPage(const ServerTable& table, Order order, int64_t first, int64_t count, int64_t total,
                       Progress& progress)
{
    // The second half is nearer from the end.
    const bool backwards = total >= 0 && first > total / 2;
    if (backwards) {
        count = std::clamp<int64_t>(total - first, 0, count);
        first = std::max<int64_t>(0, total - first - count);
        for (Ordering& key : order)
            key.descending = !key.descending;
    }
    TablePtr rows;
    ARROW_RETURN_NOT_OK(table.read(progress, [&](Connection& connection) -> Status {
        ARROW_ASSIGN_OR_RAISE(const int64_t now, backwards ? table.count(connection) : total);
        if (now != total)
            return refuse("The number of rows of %1 has changed since they were counted. Load it again.",
                          table.name);
        ServerTable rest = table;
        int64_t offset = first;
        ARROW_RETURN_NOT_OK(skipAhead(connection, rest, order, offset));
        return selectInOrder(connection, rest, Selected::allOf(table), order, offset, count).Value(&rows);
    }));
    return backwards ? reversed(rows) : View(rows);
}

} // namespace casement::db
