#include "core/actions/changetable.h"

namespace casement::actions {

Result<Outcome> changeTable(const Call& call, const QString& description, const Revise& revise)
{
    Outcome outcome;
    ARROW_RETURN_NOT_OK(call.catalog.change(description, call.progress, [&](CatalogState& state) -> Status {
        ARROW_ASSIGN_OR_RAISE(TableEntry entry, revise(state, outcome.notes));
        ARROW_RETURN_NOT_OK(entry.checkInMemory());
        return state.putTable(std::move(entry)).Value(&outcome.entry);
    }));
    return outcome;
}

} // namespace casement::actions
