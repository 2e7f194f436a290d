#include "core/actions/casout.h"
#include "core/actions/definitions.h"
#include "core/actions/reference.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const CasOut out, CasOut::of(call, call.arguments.group("table").text("name")));
    ARROW_ASSIGN_OR_RAISE(const Referenced source, openTable(call));
    const View rows =
        call.arguments.has("maxRows") ? source.view.slice(0, call.arguments.count("maxRows")) : source.view;
    TableEntry copy{.label = source.entry->label, .notation = source.entry->notation};
    ARROW_ASSIGN_OR_RAISE(copy.table, rows.toTable(call.progress));
    // Row for row, as when a column is computed, the load's problems still lead to their rows.
    if (rows.rowCount() == source.entry->table->rowCount() && !call.arguments.group("table").has("orderBy"))
        copy.report = source.entry->report;
    if (rows.rowCount() > 0)
        copy.deliveries = source.entry->deliveries;
    return out.put(copy, source.notes);
}

} // namespace

ActionType copyTable()
{
    return {"table.copyTable",
            "Makes a table from rows and columns of another.",
            {tableParameter(), Parameter::count("maxRows", "Copy no more rows than this."),
             casOutParameter().needed()},
            run};
}

} // namespace casement::actions
