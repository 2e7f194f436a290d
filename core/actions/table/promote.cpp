#include "core/actions/changetable.h"
#include "core/actions/definitions.h"
#include "core/actions/reference.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    const Arguments& arguments = call.arguments;
    const auto revise = [&](const CatalogState& state, QStringList&) -> Result<TableEntry> {
        ARROW_ASSIGN_OR_RAISE(const EntryPtr old, findTable(state, arguments));
        TableEntry entry = *old;
        entry.promoted = true;
        if (arguments.has("target"))
            entry.name = arguments.text("target");
        if (arguments.has("targetLib"))
            entry.caslib = arguments.text("targetLib");
        if (!arguments.flag("drop") && state.tableNamed(entry.caslib, entry.name) != old)
            entry.id.clear();
        return entry;
    };
    ARROW_ASSIGN_OR_RAISE(Outcome outcome,
                          changeTable(call, phrase("Promote %1", arguments.text("name")), revise));
    outcome.notes = {phrase("%1.%2 is promoted, and will be there at the next start.", outcome.entry->caslib,
                            outcome.entry->name)};
    return outcome;
}

} // namespace

ActionType promote()
{
    using P = Parameter;
    return {"table.promote",
            "Keeps a table for later sessions.",
            {P::text("name", "The table.").alias("table").needed(), caslibParameter(),
             P::text("target", "Its name afterwards."),
             P::text("targetLib", "The global caslib to move it to.").alias("targetCaslib"),
             P::flag("drop", "Leave no session table behind when it moves.", true)},
            run};
}

} // namespace casement::actions
