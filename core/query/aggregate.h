#pragma once

#include "core/query/rows.h"

namespace casement {

enum class Statistic { Count, Sum, Mean, Min, Max };

/// In the enum's order.
const QStringList& statisticNames();

struct Aggregate {
    Statistic statistic = Statistic::Count;
    /// Empty to count rows.
    QString column;
};

struct Aggregated {
    Column column;
    /// By group.
    std::vector<Value> values;
};

Result<Aggregated> aggregate(const View& view, const Groups& groups, const Aggregate& wanted,
                             Progress& progress);

/// A row for each combination of the columns' values, in their order, and then a column for each aggregate.
Result<TablePtr> groupBy(const Rows& rows, const QStringList& columns,
                         const std::vector<Aggregate>& aggregates, Progress& progress);

struct CrossTab {
    /// The row columns, then a column for each of `across`.
    TablePtr table;
    std::vector<Value> across;
};

Result<CrossTab> crossTabulate(const Rows& source, const QStringList& rowColumns, const QString& acrossColumn,
                               const Aggregate& wanted, Progress& progress);

} // namespace casement
