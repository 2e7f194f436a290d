#pragma once

#include "core/actions/action.h"
#include "core/actions/sharedparameters.h"
#include "core/query/query.h"
#include "core/query/rows.h"

namespace casement::actions {

/// The table with the labels and formats that `vars` gives to some of its columns.
Result<TablePtr> withLooks(const TablePtr& table, const std::vector<Column>& vars);

/// The same for those of `vars` that it has.
Status addLooks(db::ServerTable& table, std::vector<Column> vars);

/// What a table parameter refers to.
struct Referenced {
    EntryPtr entry;
    View view;
    QStringList groupBy;
    QStringList notes;
};

Result<EntryPtr> findTable(const CatalogState& state, const Arguments& reference);
/// The rows of one that is open in place are brought here.
Result<Referenced> openTable(const CatalogState& state, const Arguments& reference, Progress& progress);
Result<Referenced> openTable(const Call& call, const QString& parameter = "table");

/// Its columns, with its rows only if they are here anyway.
Result<TablePtr> openColumns(const Call& call);

/// The same for actions whose work a server can do.
struct ReferencedRows {
    RowsPtr rows;
    QStringList groupBy;
    QStringList notes;
};

/// With `needed`, columns other than those and groupBy may be left out.
Result<ReferencedRows> openRows(const Call& call, std::optional<QStringList> needed = std::nullopt);

/// The columns that `inputs` names or, without it, all that are not grouped by and pass `suits`.
Result<std::vector<int>> inputColumns(const Call& call, const Table& table, const QStringList& groupBy = {},
                                      bool (*suits)(ColumnType) = nullptr);

} // namespace casement::actions
