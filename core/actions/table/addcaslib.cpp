#include "core/actions/definitions.h"
#include "core/actions/table/caslibsettings.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    Caslib caslib{call.arguments.text("name")};
    if (caslib.name.trimmed().isEmpty())
        return refuse("A caslib needs a name.");
    ARROW_RETURN_NOT_OK(configure(caslib, call.arguments));
    ARROW_RETURN_NOT_OK(
        call.catalog.change(phrase("Add caslib %1", caslib.name), call.progress, [&](CatalogState& state) {
            if (const Caslib* old = state.caslibNamed(caslib.name)) {
                // A script that sets up its caslibs can then run again.
                caslib.name = old->name;
                if (*old != caslib)
                    return refuse("There is already a caslib %1, with other settings.", old->name);
            }
            state.putCaslib(caslib);
            if (call.arguments.flag("activeOnAdd"))
                state.active = caslib.name;
            return Status::OK();
        }));
    return Outcome{};
}

} // namespace

ActionType addCaslib()
{

    Parameters parameters = caslibParameters();

    parameters.push_back(Parameter::flag("activeOnAdd", "Make it the active caslib.", true));
    return {"table.addCaslib", "Adds a caslib for a folder, a bucket or a database.", parameters, run};
}

} // namespace casement::actions
