#include "core/actions/changetable.h"

#include <set>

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

Parameter rowParameter()
{
    return {"row", Parameter::Kind::CountList, "Only this row of the table, from 1, or these rows."};
}

Result<Referenced> rowsToChange(const CatalogState& state, const Call& call)
{
    const Arguments reference = call.arguments.group("table");
    if (reference.has("vars") || reference.has("orderBy") || reference.has("groupBy"))
        return refuse("Rows are changed in place, so vars, orderBy and groupBy do not apply.");
    ARROW_ASSIGN_OR_RAISE(const EntryPtr entry, findTable(state, reference));
    ARROW_RETURN_NOT_OK(entry->checkInMemory());
    ARROW_ASSIGN_OR_RAISE(Referenced rows, openTable(state, reference, call.progress));
    rows.view = rows.view.over(rows.entry->table);
    if (!call.arguments.has("row"))
        return rows;
    std::set<int64_t> wanted;
    for (const QVariant& given : call.arguments.countList("row")) {
        const int64_t row = given.toLongLong();
        if (row < 1 || row > entry->table->rowCount())
            return refuse("There is no row %1.", row);
        wanted.insert(row - 1);
    }
    std::vector<Pick> picks;
    for (const int64_t row : wanted) {
        if (const int64_t place = rows.view.rowsBefore(row);
            place < rows.view.rowCount() && rows.view.sourceRow(place) == row)
            picks.push_back(rows.view.pick(place));
    }
    ARROW_ASSIGN_OR_RAISE(const auto kept, BulkArray<Pick>::make(picks.size()));
    std::ranges::copy(picks, kept.data());
    rows.view = View(entry->table, kept);
    return rows;
}

} // namespace casement::actions
