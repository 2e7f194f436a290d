#include "core/actions/analysis.h"
#include "core/actions/casout.h"
#include "core/actions/definitions.h"
#include "core/actions/resulttable.h"
#include "core/query/moments.h"

#include <cmath>
#include <ranges>

namespace casement::actions {
namespace {

struct Sample : Moments {
    int64_t rows = 0;
};

struct Measure {
    enum Kind { Count, Exact, Real, Deviation };
    const char* name;
    Kind kind;
    Value (*of)(const Sample&);
};

constexpr auto measures = std::to_array<Measure>({
    {"Min", Measure::Exact, [](const Sample& s) { return s.least; }},
    {"Max", Measure::Exact, [](const Sample& s) { return s.greatest; }},
    {"N", Measure::Count, [](const Sample& s) { return Value(s.count); }},
    {"NMiss", Measure::Count, [](const Sample& s) { return Value(s.rows - s.count); }},
    {"Mean", Measure::Real, [](const Sample& s) { return realValue(s.mean()); }},
    {"Sum", Measure::Exact, [](const Sample& s) { return s.total(); }},
    {"Std", Measure::Deviation, [](const Sample& s) { return realValue(std::sqrt(s.variance())); }},
    {"StdErr", Measure::Deviation, [](const Sample& s) { return realValue(s.standardError()); }},
    {"Var", Measure::Deviation, [](const Sample& s) { return realValue(s.variance()); }},
    {"USS", Measure::Deviation, [](const Sample& s) { return realValue(s.squares + s.sum * s.mean()); }},
    {"CSS", Measure::Deviation,
     [](const Sample& s) { return s.count == 0 ? Value() : realValue(s.squares); }},
    {"CV", Measure::Deviation,
     [](const Sample& s) {
         return s.mean() == 0 ? Value() : realValue(100 * std::sqrt(s.variance()) / s.mean());
     }},
    {"TValue", Measure::Deviation,
     [](const Sample& s) {
         return s.standardError() == 0 ? Value() : realValue(s.mean() / s.standardError());
     }},
    {"ProbT", Measure::Deviation, [](const Sample& s) { return realValue(s.tProbability()); }},
    {"Skewness", Measure::Deviation, [](const Sample& s) { return realValue(s.skewness()); }},
    {"Kurtosis", Measure::Deviation, [](const Sample& s) { return realValue(s.kurtosis()); }},
});

const QMap<QString, QString> casSpellings{
    {"T", "TValue"}, {"TStat", "TValue"}, {"Skew", "Skewness"}, {"Kurt", "Kurtosis"}};

std::vector<Measure> chosenMeasures(QStringList subSet)
{
    for (QString& name : subSet)
        name = casSpellings.value(name, name);
    std::vector<Measure> chosen;
    std::ranges::copy_if(measures, std::back_inserter(chosen), [&](const Measure& measure) {
        return subSet.isEmpty() || subSet.contains(measure.name);
    });
    return chosen;
}

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const Analysis analysis, Analysis::of(call, isNumeric));
    const std::vector<Measure> chosen = chosenMeasures(call.arguments.textList("subSet"));
    const Deviations deviations = std::ranges::count(chosen, Measure::Deviation, &Measure::kind) > 0
                                      ? Deviations::Measure
                                      : Deviations::Skip;
    for (const int input : analysis.inputs) {
        if (const Column& column = analysis.column(input); !isNumeric(column.type))
            return refuse("%1 is %2, and a summary needs numbers.", column.name, typeName(column.type));
    }
    ARROW_ASSIGN_OR_RAISE(
        const Tally tally,
        analysis.table.rows->tally(analysis.groupColumns, analysis.inputs, deviations, call.progress));
    const auto& [groups, moments] = tally;
    const bool integers = std::ranges::all_of(moments | std::views::join,
                                              [](const Moments& each) { return each.exactSum.has_value(); });
    const auto isInteger = [&](const Measure& measure) {
        return measure.kind == Measure::Count || (measure.kind == Measure::Exact && integers);
    };
    std::vector<Column> columns{{"Column"}};
    for (const Measure& measure : chosen)
        columns.push_back({measure.name, isInteger(measure) ? ColumnType::Int64 : ColumnType::Double});
    ResultTable result(groups, columns);
    std::vector<Value> row;
    for (size_t group = 0; group < groups.count(); ++group) {
        for (size_t input = 0; input < moments.size(); ++input) {
            const Sample sample{moments[input][group], groups.sizes[group]};
            row = {textValue(analysis.column(analysis.inputs[input]).name)};
            for (const Measure& measure : chosen)
                row.push_back(isInteger(measure) ? measure.of(sample)
                                                 : realValue(toReal(measure.of(sample))));
            result.add(group, row);
        }
    }
    return deliver(call, result.finish(), analysis.table.notes);
}

} // namespace

ActionType summary()
{
    QStringList names;
    std::ranges::transform(measures, std::back_inserter(names), &Measure::name);
    Parameter subSet = Parameter::textList("subSet", "The statistics wanted. All if not given.");
    subSet.choices = names + casSpellings.keys();
    return {"simple.summary",
            "Gives statistics of numeric columns, for each group of groupBy.",
            {tableParameter(), inputsParameter(), subSet, casOutParameter()},
            run};
}

} // namespace casement::actions
