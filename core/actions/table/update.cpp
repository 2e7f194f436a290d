#include "core/actions/changetable.h"
#include "core/actions/definitions.h"
#include "core/actions/reference.h"
#include "core/actions/resulttable.h"
#include "core/query/edit.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    std::vector<Assignment> assignments;
    for (const Arguments& item : call.arguments.groupList("set"))
        assignments.push_back({item.text("var"), item.text("value")});

    const QString description = phrase("Update %1", call.arguments.group("table").text("name"));
    return changeTable(
        call, description, [&](const CatalogState& state, QStringList& notes) -> Result<TableEntry> {
            ARROW_ASSIGN_OR_RAISE(const Referenced rows, rowsToChange(state, call));
            TableEntry entry = *rows.entry;
            ARROW_ASSIGN_OR_RAISE(entry.table, updateRows(rows.view, assignments, call.progress));
            notes =
                QStringList{counted(rows.view.rowCount(), "%1 row was updated.", "%1 rows were updated.")} +
                rows.notes;
            return entry;
        });
}

} // namespace

ActionType update()
{
    using P = Parameter;
    static const Parameters assignment{
        P::text("var", "The column.").needed(),
        P::text("value", "An expression, so text needs quotes of its own.").needed()};
    return {"table.update",
            "Gives new values to the rows that meet a WHERE.",
            {tableParameter(), rowParameter(), P::groupList("set", "The new values.", assignment).needed()},
            run};
}

} // namespace casement::actions
