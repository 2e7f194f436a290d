#include "core/actions/analysis.h"

namespace casement::actions {

Result<Analysis> Analysis::of(const Call& call, bool (*suits)(ColumnType))
{
    ARROW_ASSIGN_OR_RAISE(Referenced table, openTable(call));
    ARROW_ASSIGN_OR_RAISE(std::vector<int> inputs, inputColumns(call, table, suits));
    ARROW_ASSIGN_OR_RAISE(std::vector<int> groupColumns, table.view.table()->findColumns(table.groupBy));
    ARROW_ASSIGN_OR_RAISE(Groups groups, Groups::of(table.view, groupColumns, call.progress));
    return Analysis{std::move(table), std::move(inputs), std::move(groupColumns), std::move(groups)};
}

Result<Groups> Analysis::levelsOf(int input, Progress& progress) const
{
    std::vector<int> columns = groupColumns;
    columns.push_back(input);
    return Groups::of(table.view, columns, progress);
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
