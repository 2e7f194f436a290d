#include "core/actions/analysis.h"
#include "core/actions/casout.h"
#include "core/actions/definitions.h"
#include "core/actions/resulttable.h"

namespace casement::actions {
namespace {

struct Tally {
    int64_t distinct = 0;
    int64_t missing = 0;
};

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const Analysis analysis, Analysis::of(call));
    const int valueColumn = static_cast<int>(analysis.groupColumns.size());
    std::vector<std::vector<Tally>> tallies(analysis.groups.count(),
                                            std::vector<Tally>(analysis.inputs.size()));
    for (size_t input = 0; input < analysis.inputs.size(); ++input) {
        ARROW_ASSIGN_OR_RAISE(const Groups levels, analysis.levelsOf(analysis.inputs[input], call.progress));
        bool amongMissing = true;
        for (size_t level = 0; level < levels.count(); ++level) {
            Tally& tally = tallies[analysis.groups.groupOf(levels.firstRows[level])][input];
            // Missing values come first in each group.
            amongMissing =
                (amongMissing || tally.distinct == 0) && isMissing(levels.value(level, valueColumn));
            tally.missing += amongMissing ? levels.sizes[level] : 0;
            ++tally.distinct;
        }
    }
    ResultTable result(
        analysis.groups,
        {{"Column"}, integerColumn("NDistinct"), integerColumn("NMiss"), integerColumn("Trunc")});
    for (size_t group = 0; group < tallies.size(); ++group) {
        for (size_t input = 0; input < analysis.inputs.size(); ++input)
            result.add(group,
                       {textValue(analysis.column(analysis.inputs[input]).name),
                        tallies[group][input].distinct, tallies[group][input].missing, integerValue(0)});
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
