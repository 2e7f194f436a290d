#pragma once

#include "core/database/servertable.h"
#include "core/query/query.h"
#include "core/query/rows.h"

namespace casement::db {

struct QueriedRows {
    RowsPtr rows;
    QStringList notes;
};

/// What a query asks of a table that is open in place. The rows stay on the server if it can tell them
/// exactly, and else are as from fetchQuery().
Result<QueriedRows> openQuery(const ServerTable& table, const Query& query,
                              const std::optional<QStringList>& needed, Progress& progress);

/// Brings the rows here. With `needed`, it may leave out other columns.
Result<Filtered> fetchQuery(const ServerTable& table, const Query& query,
                            const std::optional<QStringList>& needed, Progress& progress);

} // namespace casement::db
