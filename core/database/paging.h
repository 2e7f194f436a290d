#pragma once

#include "core/database/servertable.h"
#include "core/query/sort.h"

namespace casement::db {

struct Ordering {
    QString sql;
    ColumnType type = ColumnType::Int64;
    bool descending = false;
    /// An identity has no NULL, and its index serves only an order that does not mention them.
    bool isIdentity = false;
};

using Order = std::vector<Ordering>;

Result<Order> orderBy(const ServerTable& table, const std::vector<SortKey>& keys);
/// What gives every row its place. A server keeps no order, so pages would overlap without it.
Order tieBreakers(const ServerTable& table);

/// Up to `count` rows from `first`. `total` is the number of all rows, or -1 if it is not known.
Result<View> fetchPage(const ServerTable& table, Order order, int64_t first, int64_t count, int64_t total,
                       Progress& progress);

} // namespace casement::db
