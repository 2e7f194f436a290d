#include "core/actions/definitions.h"
#include "core/catalog/settings.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const MemoryPolicy policy, withSettings(memoryPolicy(), call.arguments));
    ARROW_RETURN_NOT_OK(call.catalog.change({}, call.progress, [&](CatalogState& state) -> Status {
        ARROW_ASSIGN_OR_RAISE(const Caslib caslib, state.findCaslib(call.arguments.text("caslib")));
        state.active = caslib.name;
        return Status::OK();
    }));
    setMemoryPolicy(policy);
    return Outcome{};
}

} // namespace

ActionType setSessOpt()
{
    using P = Parameter;
    Parameters parameters{P::text("caslib", "The caslib."), P::flag("metrics", "Accepted from CAS scripts."),
                          P::count("timeout", "Accepted from CAS scripts.")};
    parameters.insert(parameters.begin() + 1, settingParameters().begin(), settingParameters().end());
    return {"sessionProp.setSessOpt", "Chooses the active caslib, or the memory budget, for this session.",
            parameters, run};
}

} // namespace casement::actions
