#include "core/actions/analysis.h"

namespace casement::actions {

Result<Analysis> Analysis::of(const Call& call, bool (*suits)(ColumnType))
{
    const QStringList named = namesOf(call.arguments, "inputs");
    ARROW_ASSIGN_OR_RAISE(ReferencedRows table,
                          openRows(call, named.isEmpty() ? std::nullopt : std::optional(named)));
    const Table& shape = *table.rows->shape();
    ARROW_ASSIGN_OR_RAISE(std::vector<int> inputs, inputColumns(call, shape, table.groupBy, suits));
    ARROW_ASSIGN_OR_RAISE(std::vector<int> groupColumns, shape.findColumns(table.groupBy));
    return Analysis{std::move(table), std::move(inputs), std::move(groupColumns)};
}

Result<Groups> Analysis::groups(Progress& progress) const
{
    ARROW_ASSIGN_OR_RAISE(const Tally tally, table.rows->tally(groupColumns, {}, Deviations::Skip, progress));
    return tally.groups;
}

Result<Analysis::Levels> Analysis::levelsOf(int input, const Groups& groups, Progress& progress) const
{
    std::vector<int> columns = groupColumns;
    columns.push_back(input);
    ARROW_ASSIGN_OR_RAISE(const Tally tally, table.rows->tally(columns, {}, Deviations::Skip, progress));
    ARROW_ASSIGN_OR_RAISE(const Groups coarse, tally.groups.coarser(0, groupColumns.size(), progress));
    if (coarse.count() != groups.count())
        return refuse("The table changed while it was being read. Try again.");
    return Levels{tally.groups, coarse};
}

Parameter inputsParameter()
{
    return columnsParameter("inputs", "The columns. All that suit if not given.");
}

const Parameters& aggregateFields()
{
    static const Parameters fields{
        Parameter::choice("statistic", "What to work out.", statisticNames()).needed(),
        Parameter::text("name", "Of which column. A count without one counts rows.")};
    return fields;
}

Aggregate aggregateOf(const Arguments& arguments)
{
    return {
        static_cast<Statistic>(std::max<qsizetype>(0, statisticNames().indexOf(arguments.text("statistic")))),
        arguments.text("name")};
}

} // namespace casement::actions
