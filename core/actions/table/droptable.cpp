#include "core/actions/definitions.h"
#include "core/actions/reference.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    ARROW_RETURN_NOT_OK(call.catalog.change(
        phrase("Drop %1", call.arguments.text("name")), call.progress, [&](CatalogState& state) {
            const Result<EntryPtr> entry = findTable(state, call.arguments);
            if (entry.ok())
                state.tables.remove((*entry)->id);
            return call.arguments.flag("quiet") ? Status::OK() : entry.status();
        }));
    return Outcome{};
}

} // namespace

ActionType dropTable()
{
    return {
        "table.dropTable",
        "Drops a table. The file that it came from stays.",
        {Parameter::text("name", "The table.").alias("table").needed(), caslibParameter(), quietParameter()},
        run};
}

} // namespace casement::actions
