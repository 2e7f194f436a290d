#include "core/actions/analysis.h"
#include "core/actions/casout.h"
#include "core/actions/definitions.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{

    std::vector<Aggregate> aggregates;
    std::ranges::transform(call.arguments.groupList("aggregates"), std::back_inserter(aggregates),
                           aggregateOf);
    if (aggregates.empty())
        aggregates.emplace_back();
    QStringList needed = namesOf(call.arguments, "inputs");
    std::ranges::transform(aggregates, std::back_inserter(needed), &Aggregate::column);
    ARROW_ASSIGN_OR_RAISE(const ReferencedRows table, openRows(call, needed));
    return deliver(call,
                   casement::groupBy(*table.rows, table.groupBy + namesOf(call.arguments, "inputs"),
                                     aggregates, call.progress),
                   table.notes);
}

} // namespace

ActionType groupBy()
{
    return {
        "simple.groupBy",
        "Gives a row for each combination of values.",
        {tableParameter(), columnsParameter("inputs", "The columns to group by."),
         Parameter::groupList("aggregates", "What to give for each group. Its rows are counted if not given.",
                              aggregateFields()),
         casOutParameter()},
        run};
}

} // namespace casement::actions
