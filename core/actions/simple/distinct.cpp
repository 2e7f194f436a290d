#include "core/actions/analysis.h"
#include "core/actions/casout.h"
#include "core/actions/definitions.h"
#include "core/actions/resulttable.h"

namespace casement::actions {
namespace {

/// By group.
Result<std::vector<Census>> countValues(const Analysis& analysis, int input, Progress& progress)
{
    std::vector<Census> counts(analysis.groups.count());
    if (counts.size() == 1) {
        ARROW_ASSIGN_OR_RAISE(const TablePtr values, analysis.table.view.toTable({&input, 1}, progress));
        ARROW_ASSIGN_OR_RAISE(counts.front(), censusOf(values, 0, progress));
        return counts;
    }
    ARROW_ASSIGN_OR_RAISE(const Groups levels, analysis.levelsOf(input, progress));
    for (size_t level = 0; level < levels.count(); ++level) {
        Census& own = counts[analysis.groups.groupOf(levels.firstRows[level])];
        own.missing +=
            isMissing(levels.value(level, levels.table->columnCount() - 1)) ? levels.sizes[level] : 0;
        ++own.distinct;
    }
    return counts;
}

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const Analysis analysis, Analysis::of(call));
    std::vector<std::vector<Census>> counts;
    for (const int input : analysis.inputs) {
        ARROW_ASSIGN_OR_RAISE(counts.emplace_back(), countValues(analysis, input, call.progress));
    }

    ResultTable result(
        analysis.groups,
        {{"Column"}, integerColumn("NDistinct"), integerColumn("NMiss"), integerColumn("Trunc")});
    for (size_t group = 0; group < analysis.groups.count(); ++group) {
        for (size_t input = 0; input < analysis.inputs.size(); ++input)
            result.add(group, {textValue(analysis.column(analysis.inputs[input]).name),
                               counts[input][group].distinct, counts[input][group].missing, integerValue(0)});
    }
    return deliver(call, result.finish(), analysis.table.notes);
}

} // namespace

ActionType distinct()
{
    return {"simple.distinct",
            "Counts distinct values exactly. Missing counts as one.",
            {tableParameter(), inputsParameter(),
             Parameter::count("maxNVals", "Accepted from CAS scripts. It limits nothing."),
             casOutParameter()},
            run};
}

} // namespace casement::actions
