#include "core/actions/definitions.h"
#include "core/actions/table/caslibsettings.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    const QString name = call.arguments.text("name");
    ARROW_RETURN_NOT_OK(call.catalog.change(
        phrase("Edit caslib %1", name), call.progress, [&](CatalogState& state) -> Status {
            ARROW_ASSIGN_OR_RAISE(Caslib caslib, state.findCaslib(name));
            if (caslib.isPersonal())
                return refuse("The personal caslib cannot be changed.");
            ARROW_RETURN_NOT_OK(configure(caslib, call.arguments));
            state.putCaslib(caslib);
            for (const EntryPtr& entry : state.tablesIn(caslib.name)) {
                if (entry->promoted && !caslib.global)
                    return refuse("It must stay global while it holds the promoted table %1.", entry->name);
            }
            return Status::OK();
        }));
    return Outcome{};
}

} // namespace

ActionType alterCaslib()
{
    return {"table.alterCaslib", "Changes the settings of a caslib.", caslibParameters(), run};
}

} // namespace casement::actions
