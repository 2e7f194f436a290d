#include "core/actions/definitions.h"
#include "core/actions/reference.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    const QString name = call.arguments.text("caslib");
    ARROW_RETURN_NOT_OK(
        call.catalog.change(phrase("Drop caslib %1", name), call.progress, [&](CatalogState& state) {
            const Result<Caslib> caslib = state.findCaslib(name);
            if (!caslib.ok())
                return call.arguments.flag("quiet") ? Status::OK() : caslib.status();
            if (caslib->isPersonal())
                return refuse("The personal caslib cannot be dropped.");
            state.removeCaslib(caslib->name);
            return Status::OK();
        }));
    return Outcome{};
}

} // namespace

ActionType dropCaslib()
{
    return {"table.dropCaslib",
            "Drops a caslib and its tables. Its files stay.",
            {Parameter::text("caslib", "The caslib.").alias("name").alias("lib").needed(), quietParameter()},
            run};
}

} // namespace casement::actions
