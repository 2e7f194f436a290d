#include "core/query/aggregate.h"

#include "core/base/limits.h"

#include "core/query/moments.h"
#include "core/table/format.h"
#include "core/table/reshape.h"

namespace casement {
namespace {

QString nameOf(Statistic statistic)
{
    return statisticNames()[static_cast<int>(statistic)];
}

bool isExtreme(Statistic statistic)
{
    return statistic == Statistic::Min || statistic == Statistic::Max;
}

/// Or -1 if it counts rows.
Result<int> measuredColumn(const Table& table, const Aggregate& wanted)
{
    const Statistic statistic = wanted.statistic;
    if (wanted.column.isEmpty())
        return statistic == Statistic::Count ? Result<int>(-1)
                                             : refuse("%1 needs a column.", nameOf(statistic));
    ARROW_ASSIGN_OR_RAISE(const int index, table.findColumn(wanted.column));
    const Column& source = table.column(index);
    if (statistic != Statistic::Count &&
        (isExtreme(statistic) ? holdsBytes(source.type) : !isNumeric(source.type)))
        return refuse("%1 is of type %2, which has no %3.", source.name, typeName(source.type),
                      nameOf(statistic));
    return index;
}

Aggregated rowCounts(const Groups& groups)
{
    return {{nameOf(Statistic::Count), ColumnType::Int64}, {groups.sizes.begin(), groups.sizes.end()}};
}

Aggregated statisticOf(const Column& source, Statistic statistic, const std::vector<Moments>& moments)
{
    const bool exact =
        source.type == ColumnType::Int64 &&
        std::ranges::all_of(moments, [](const Moments& each) { return each.count == 0 || each.exactSum; });
    const bool whole = statistic == Statistic::Count || (statistic == Statistic::Sum && exact);
    Aggregated result{{.name = nameOf(statistic) + u'_' + source.name,
                       .type = isExtreme(statistic) ? source.type
                               : whole              ? ColumnType::Int64
                                                    : ColumnType::Double,
                       .format = statistic == Statistic::Count ? QString() : source.format}};
    for (const Moments& each : moments) {
        const Value sum = exact ? each.total() : realValue(toReal(each.total()));
        result.values.push_back(statistic == Statistic::Count ? Value(each.count)
                                : statistic == Statistic::Min ? each.least
                                : statistic == Statistic::Max ? each.greatest
                                : statistic == Statistic::Sum ? sum
                                                              : realValue(each.mean()));
    }
    return result;
}

struct Grouped {
    Groups groups;
    std::vector<Aggregated> results;
};

Result<Grouped> groupedBy(const Rows& rows, const QStringList& columns,
                          const std::vector<Aggregate>& aggregates, Progress& progress)
{
    const Table& shape = *rows.shape();
    ARROW_ASSIGN_OR_RAISE(const std::vector<int> keys, shape.findColumns(columns));
    QList<int> measured;
    for (const Aggregate& wanted : aggregates) {
        ARROW_ASSIGN_OR_RAISE(const int column, measuredColumn(shape, wanted));
        if (column >= 0 && !measured.contains(column))
            measured.append(column);
    }
    ARROW_ASSIGN_OR_RAISE(const Tally tally, rows.tally(keys, measured, Deviations::Skip, progress));
    Grouped grouped{tally.groups};
    for (const auto& [statistic, name] : aggregates) {
        const int column = shape.indexOf(name);
        grouped.results.push_back(name.isEmpty() ? rowCounts(tally.groups)
                                                 : statisticOf(shape.column(column), statistic,
                                                               tally.moments[measured.indexOf(column)]));
    }
    return grouped;
}

/// The groups' own columns, and then these, with no name twice.
Result<TablePtr> tableOf(const Groups& groups, const std::vector<Aggregated>& results, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const View distinct, groups.distinctRows());
    ARROW_ASSIGN_OR_RAISE(const TablePtr keys, distinct.toTable(progress));
    std::vector<Column> columns = keys->columns();
    std::ranges::transform(results, std::back_inserter(columns), &Aggregated::column);
    const auto addResults = [&](size_t index, Batch& batch) -> Status {
        for (const Aggregated& result : results) {
            ARROW_ASSIGN_OR_RAISE(
                batch.chunks.emplace_back(),
                makeChunk(result.column.type,
                          std::span(result.values).subspan(keys->firstRowOf(index), batch.rows)));
        }
        return Status::OK();
    };
    return editBatches(*keys, withUniqueNames(std::move(columns)), addResults, progress);
}

} // namespace

const QStringList& statisticNames()
{
    static const QStringList names{"count", "sum", "mean", "min", "max"};
    return names;
}

Result<Aggregated> aggregate(const View& view, const Groups& groups, const Aggregate& wanted,
                             Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const int column, measuredColumn(*view.table(), wanted));
    if (column < 0)
        return rowCounts(groups);
    ARROW_ASSIGN_OR_RAISE(const std::vector<Moments> moments,
                          measure(view, groups, column, Deviations::Skip, progress));
    return statisticOf(view.table()->column(column), wanted.statistic, moments);
}

Result<TablePtr> groupBy(const Rows& rows, const QStringList& columns,
                         const std::vector<Aggregate>& aggregates, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const Grouped grouped, groupedBy(rows, columns, aggregates, progress));
    return tableOf(grouped.groups, grouped.results, progress);
}

Result<CrossTab> crossTabulate(const Rows& source, const QStringList& rowColumns, const QString& acrossColumn,
                               const Aggregate& wanted, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const Grouped cells,
                          groupedBy(source, rowColumns + QStringList{acrossColumn}, {wanted}, progress));
    ARROW_ASSIGN_OR_RAISE(const Groups across, cells.groups.coarser(rowColumns.size(), 1, progress));
    const Column& heading = across.table->column(0);
    if (across.count() > limits::crossTabColumns)
        return refuse("%1 has %2 distinct values, and the limit for going across is %3.", heading.name,
                      grouped(std::ssize(across.sizes)), grouped(limits::crossTabColumns));
    ARROW_ASSIGN_OR_RAISE(const Groups rows, cells.groups.coarser(0, rowColumns.size(), progress));
    if (rows.count() * across.count() > limits::crossTabCells)
        return refuse("The result would have more cells than the limit of %1.",
                      grouped(limits::crossTabCells));
    const Aggregated& values = cells.results.front();

    CrossTab result;
    std::vector<Aggregated> columns;
    const Value empty = wanted.statistic == Statistic::Count ? Value(int64_t{0}) : Value();
    for (size_t group = 0; group < across.count(); ++group) {
        const Value& value = result.across.emplace_back(across.value(group));
        Column& column = columns.emplace_back(values.column, std::vector<Value>(rows.count(), empty)).column;
        column.name = isMissing(value) ? phrase("(missing)") : displayText(value, heading);
    }
    for (size_t cell = 0; cell < cells.groups.count(); ++cell)
        columns[across.groupOf(static_cast<int64_t>(cell))].values[rows.groupOf(static_cast<int64_t>(cell))] =
            values.values[cell];
    ARROW_ASSIGN_OR_RAISE(result.table, tableOf(rows, columns, progress));
    return result;
}

} // namespace casement
