#include "core/actions/definitions.h"
#include "core/actions/resulttable.h"

namespace casement::actions {
namespace {

Value definitionOf(const DataSource& source)
{
    QStringList pairs;
    for (const QString& field : source.kind().fields) {
        if (source.values().contains(field))
            pairs.append(field + u'=' + source.text(field));
    }
    return textValue(pairs.join(u' '));
}

Result<Outcome> run(const Call& call)
{
    const StatePtr state = call.catalog.state();
    std::vector<Caslib> caslibs = state->caslibs;
    if (call.arguments.has("caslib") || call.arguments.flag("active")) {
        ARROW_ASSIGN_OR_RAISE(const Caslib caslib, state->findCaslib(call.arguments.text("caslib")));
        caslibs = {caslib};
    }
    ResultTable result({{"Name"},
                        {"Type"},
                        {"Description"},
                        {"Path"},
                        {"Definition"},
                        integerColumn("Subdirs"),
                        integerColumn("Local"),
                        integerColumn("Active"),
                        integerColumn("Personal"),
                        integerColumn("Hidden"),
                        integerColumn("Transient")});
    for (const Caslib& caslib : caslibs)
        result.add({textValue(caslib.name), textValue(caslib.source.kind().name.toUpper()),
                    textValue(caslib.description), textValue(caslib.path), definitionOf(caslib.source),
                    integerValue(caslib.subdirs), integerValue(!caslib.global),
                    integerValue(caslib.name == state->active), integerValue(caslib.isPersonal()),
                    integerValue(0), integerValue(0)});
    ARROW_ASSIGN_OR_RAISE(const TablePtr table, result.finish());
    return Outcome{table};
}

} // namespace

ActionType caslibInfo()
{
    return {"table.caslibInfo",
            "Lists caslibs.",
            {Parameter::text("caslib", "Only this one.").alias("lib"),
             Parameter::flag("active", "Only the active one."),
             Parameter::flag("verbose", "Accepted from CAS scripts.")},
            run};
}

} // namespace casement::actions
