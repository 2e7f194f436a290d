#pragma once

#include "core/query/sort.h"

namespace casement {

struct Filtered {
    View view;
    /// What a reader of the WHERE might not expect, such as missing values kept by a comparison.
    QStringList notes;
};

/// The rows that pass a WHERE. An empty one passes all.
Result<Filtered> filterRows(const TablePtr& table, const QString& where, Progress& progress);

/// The table with a program's columns after its own. `wanted`, unless empty, chooses among them and gives
/// labels and formats.
Result<TablePtr> addComputedColumns(const TablePtr& table, const QString& text,
                                    const std::vector<Column>& wanted, Progress& progress);

/// What a reference to a table can ask of it, in the order in which it is done.
struct Query {
    QString program;
    std::vector<Column> computedVars;
    QString where;
    std::vector<SortKey> orderBy;
    QStringList vars;
};

Result<Filtered> runQuery(const TablePtr& table, const Query& query, Progress& progress);

} // namespace casement
