#include "core/actions/changetable.h"
#include "core/actions/definitions.h"
#include "core/actions/reference.h"
#include "core/query/edit.h"

namespace casement::actions {
namespace {

/// So that a problem still leads to its row.
std::shared_ptr<const ImportReport> renumbered(const ImportReport& old, const View& deleted)
{
    auto report = std::make_shared<ImportReport>(old);

    for (Problem& problem : report->problems) {
        const int64_t before = deleted.rowsBefore(problem.row);
        const bool gone = before < deleted.rowCount() && deleted.sourceRow(before) == problem.row;
        problem.row = gone ? -1 : problem.row - before;
    }
    return report;
}

Result<Outcome> run(const Call& call)
{
    if (call.arguments.group("table").text("where").trimmed().isEmpty() && !call.arguments.has("row"))
        return refuse("Say which rows to delete: where=\"1\" means all.");

    const QString description = phrase("Delete rows of %1", call.arguments.group("table").text("name"));
    return changeTable(
        call, description, [&](const CatalogState& state, QStringList& notes) -> Result<TableEntry> {
            ARROW_ASSIGN_OR_RAISE(const Referenced rows, rowsToChange(state, call));
            TableEntry entry = *rows.entry;
            ARROW_ASSIGN_OR_RAISE(entry.table, casement::deleteRows(rows.view, call.progress));
            if (entry.report)
                entry.report = renumbered(*entry.report, rows.view);
            if (entry.table->rowCount() == 0)
                entry.deliveries.clear();
            notes =
                QStringList{counted(rows.view.rowCount(), "%1 row was deleted.", "%1 rows were deleted.")} +
                rows.notes;
            return entry;
        });
}

} // namespace

ActionType deleteRows()
{
    return {
        "table.deleteRows", "Removes the rows that meet a WHERE.", {tableParameter(), rowParameter()}, run};
}

} // namespace casement::actions
