#include "core/actions/analysis.h"
#include "core/actions/casout.h"
#include "core/actions/definitions.h"
#include "core/actions/resulttable.h"

namespace casement::actions {
namespace {

/// By group.
Result<std::vector<Census>> countValues(const Analysis& analysis, const Groups& groups, int input,
                                        Progress& progress)
{
    std::vector<Census> counts(groups.count());
    if (counts.size() == 1) {
        ARROW_ASSIGN_OR_RAISE(counts.front(), analysis.table.rows->census(input, progress));
        return counts;
    }
    ARROW_ASSIGN_OR_RAISE(const Analysis::Levels levels, analysis.levelsOf(input, groups, progress));
    const Groups& values = levels.values;
    for (size_t level = 0; level < values.count(); ++level) {
        Census& own = counts[levels.groups.groupOf(static_cast<int64_t>(level))];
        own.missing +=
            isMissing(values.value(level, values.table->columnCount() - 1)) ? values.sizes[level] : 0;
        ++own.distinct;
    }
    return counts;
}

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const Analysis analysis, Analysis::of(call));
    ARROW_ASSIGN_OR_RAISE(const Groups groups, analysis.groups(call.progress));
    std::vector<std::vector<Census>> counts;
    for (const int input : analysis.inputs) {
        ARROW_ASSIGN_OR_RAISE(counts.emplace_back(), countValues(analysis, groups, input, call.progress));
    }

    ResultTable result(
        groups, {{"Column"}, integerColumn("NDistinct"), integerColumn("NMiss"), integerColumn("Trunc")});
    for (size_t group = 0; group < groups.count(); ++group) {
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
