#include "core/query/aggregate.h"

#include "core/base/limits.h"

#include "core/query/moments.h"
#include "core/table/format.h"
#include "core/table/reshape.h"

namespace casement {
namespace {

Result<std::vector<Value>> presentCounts(const Table& cells, const Groups& groups)
{
    std::vector<int64_t> counts(groups.count());
    for (size_t batch = 0; batch < cells.batches().size(); ++batch) {
        const Presence present(*cells.batches()[batch]->chunks.front());
        groups.numbers.forEachStretch(batch, [&](int64_t row, std::span<const uint64_t> numbers) {
            for (const uint64_t group : numbers)
                counts[group] += present[row++] ? 1 : 0;
        });
    }
    return std::vector<Value>(counts.begin(), counts.end());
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
    const Statistic statistic = wanted.statistic;
    const QString name = statisticNames()[static_cast<int>(statistic)];
    if (wanted.column.isEmpty()) {
        if (statistic != Statistic::Count)
            return refuse("%1 needs a column.", name);
        return Aggregated{{name, ColumnType::Int64}, {groups.sizes.begin(), groups.sizes.end()}};
    }
    ARROW_ASSIGN_OR_RAISE(const int index, view.table()->findColumn(wanted.column));
    ARROW_ASSIGN_OR_RAISE(const TablePtr cells, view.toTable({&index, 1}, progress));
    const Column& source = cells->column(0);
    Aggregated result{{name + u'_' + source.name, ColumnType::Int64}};
    if (statistic == Statistic::Count) {
        ARROW_ASSIGN_OR_RAISE(result.values, presentCounts(*cells, groups));
        return result;
    }
    const bool isExtreme = statistic == Statistic::Min || statistic == Statistic::Max;
    if (isExtreme ? holdsBytes(source.type) : !isNumeric(source.type))
        return refuse("%1 is of type %2, which has no %3.", source.name, typeName(source.type), name);

    ARROW_ASSIGN_OR_RAISE(const std::vector<Moments> moments,
                          momentsOf(*cells, 0, &groups, Deviations::Skip, progress));
    const bool exact =
        source.type == ColumnType::Int64 &&
        std::ranges::all_of(moments, [](const Moments& each) { return each.count == 0 || each.exactSum; });
    result.column.type = isExtreme                              ? source.type
                         : statistic == Statistic::Sum && exact ? ColumnType::Int64
                                                                : ColumnType::Double;
    result.column.format = source.format;
    for (const Moments& each : moments) {
        const Value sum = each.count == 0 ? Value()
                          : exact         ? Value(each.exactSum.value_or(0))
                                          : realValue(each.sum);
        result.values.push_back(statistic == Statistic::Min   ? each.least
                                : statistic == Statistic::Max ? each.greatest
                                : statistic == Statistic::Sum ? sum
                                                              : realValue(each.mean()));
    }
    return result;
}

Result<TablePtr> groupBy(const View& view, const QStringList& columns,
                         const std::vector<Aggregate>& aggregates, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const std::vector<int> keys, view.table()->findColumns(columns));
    ARROW_ASSIGN_OR_RAISE(const Groups groups, Groups::of(view, keys, progress));
    std::vector<Aggregated> results;
    for (const Aggregate& wanted : aggregates) {
        ARROW_ASSIGN_OR_RAISE(results.emplace_back(), aggregate(view, groups, wanted, progress));
    }
    return tableOf(groups, results, progress);
}

Result<CrossTab> crossTabulate(const View& view, const QStringList& rowColumns, const QString& acrossColumn,
                               const Aggregate& wanted, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const std::vector<int> keys,
                          view.table()->findColumns(rowColumns + QStringList{acrossColumn}));
    ARROW_ASSIGN_OR_RAISE(const Groups across, Groups::of(view, std::span(keys).last(1), progress));
    const Column& heading = across.table->column(0);
    if (across.count() > limits::crossTabColumns)
        return refuse("%1 has %2 distinct values, and the limit for going across is %3.", heading.name,
                      grouped(std::ssize(across.sizes)), grouped(limits::crossTabColumns));
    ARROW_ASSIGN_OR_RAISE(const Groups rows,
                          Groups::of(view, std::span(keys).first(keys.size() - 1), progress));
    if (rows.count() * across.count() > limits::crossTabCells)
        return refuse("The result would have more cells than the limit of %1.",
                      grouped(limits::crossTabCells));
    ARROW_ASSIGN_OR_RAISE(const Groups cells, Groups::of(view, keys, progress));
    ARROW_ASSIGN_OR_RAISE(const Aggregated values, aggregate(view, cells, wanted, progress));

    CrossTab result;
    std::vector<Aggregated> columns;
    const Value empty = wanted.statistic == Statistic::Count ? Value(int64_t{0}) : Value();
    for (size_t group = 0; group < across.count(); ++group) {
        const Value& value = result.across.emplace_back(across.value(group));
        Column& column = columns.emplace_back(values.column, std::vector<Value>(rows.count(), empty)).column;
        column.name = isMissing(value) ? phrase("(missing)") : displayText(value, heading);
    }
    for (size_t cell = 0; cell < cells.count(); ++cell)
        columns[across.groupOf(cells.firstRows[cell])].values[rows.groupOf(cells.firstRows[cell])] =
            values.values[cell];
    ARROW_ASSIGN_OR_RAISE(result.table, tableOf(rows, columns, progress));
    return result;
}

} // namespace casement
