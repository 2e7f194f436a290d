#include "core/actions/analysis.h"
#include "core/actions/casout.h"
#include "core/actions/definitions.h"
#include "core/actions/resulttable.h"
#include "core/query/moments.h"
#include "core/table/format.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const Analysis analysis, Analysis::of(call));
    ARROW_ASSIGN_OR_RAISE(const Groups groups, analysis.groups(call.progress));
    const bool anyNumbers = std::ranges::any_of(
        analysis.inputs, [&](int input) { return !holdsBytes(analysis.column(input).type); });
    std::vector<Column> columns{
        {"Column"}, {"CharVar"}, {"FmtVar"}, integerColumn("Level"), integerColumn("Frequency")};
    if (anyNumbers)
        columns.insert(columns.begin() + 1, {"NumVar", ColumnType::Double});

    ResultTable result(groups, columns);
    for (const int input : analysis.inputs) {
        const Column& column = analysis.column(input);
        ARROW_ASSIGN_OR_RAISE(const Analysis::Levels found, analysis.levelsOf(input, groups, call.progress));
        const Groups& levels = found.values;
        std::vector<int64_t> numbers(groups.count());
        for (size_t level = 0; level < levels.count(); ++level) {
            const size_t group = found.groups.groupOf(static_cast<int64_t>(level));
            const Value value = levels.value(level, static_cast<int>(analysis.groupColumns.size()));
            if (isMissing(value) && !call.arguments.flag("includeMissing"))
                continue;
            std::vector<Value> row{
                textValue(column.name), column.type == ColumnType::Varchar ? value : Value(),
                textValue(displayText(value, column)), ++numbers[group], levels.sizes[level]};
            if (anyNumbers)
                row.insert(row.begin() + 1, isNumeric(column.type) ? realValue(toReal(value)) : Value());
            result.add(group, row);
        }
    }
    return deliver(call, result.finish(), analysis.table.notes);
}

} // namespace

ActionType freq()
{
    return {"simple.freq",
            "Counts the rows that have each value.",
            {tableParameter(), inputsParameter(),
             Parameter::flag("includeMissing", "Count missing values too.", true), casOutParameter()},
            run};
}

} // namespace casement::actions
