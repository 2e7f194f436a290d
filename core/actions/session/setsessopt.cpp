#include "core/actions/definitions.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    ARROW_RETURN_NOT_OK(call.catalog.change({}, call.progress, [&](CatalogState& state) -> Status {
        ARROW_ASSIGN_OR_RAISE(const Caslib caslib, state.findCaslib(call.arguments.text("caslib")));
        state.active = caslib.name;
        return Status::OK();
    }));
    return Outcome{};
}

} // namespace

ActionType setSessOpt()
{
    using P = Parameter;
    return {"sessionProp.setSessOpt",
            "Chooses the active caslib.",
            {P::text("caslib", "The caslib."), P::flag("metrics", "Accepted from CAS scripts."),
             P::count("timeout", "Accepted from CAS scripts.")},
            run};
}

} // namespace casement::actions
