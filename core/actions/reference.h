#pragma once

#include "core/actions/action.h"
#include "core/query/query.h"
#include "core/query/rows.h"

namespace casement::actions {

// Parameters that several actions share.
Parameter caslibParameter();
Parameter quietParameter();
/// name, label and format.
Parameter columnsParameter(const QString& name, const char* help);
Parameter sortParameter(const QString& name);
/// A table, with the rows and columns wanted of it.
Parameter tableParameter(const QString& name = "table",
                         const char* help = "The table, and the rows and columns wanted of it.");
const Parameters& referenceFields();

std::vector<Column> columnsOf(const Arguments& arguments, const QString& list);
QStringList namesOf(const Arguments& arguments, const QString& list);
std::vector<SortKey> sortKeysOf(const Arguments& arguments, const QString& list);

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

/// The rows that an update or a deletion is for: those of the table's WHERE, or the one of `row`.
Parameter rowParameter();
Result<Referenced> rowsToChange(const CatalogState& state, const Call& call);

} // namespace casement::actions
