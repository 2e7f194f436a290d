#include "core/actions/analysis.h"
#include "core/actions/casout.h"
#include "core/actions/definitions.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    const QStringList down = call.arguments.textList("row");
    const QString across = call.arguments.text("col");
    const Aggregate cells = aggregateOf(call.arguments.group("aggregate"));
    ARROW_ASSIGN_OR_RAISE(const ReferencedRows table,
                          openRows(call, down + QStringList{across, cells.column}));
    ARROW_ASSIGN_OR_RAISE(const CrossTab result,
                          crossTabulate(*table.rows, table.groupBy + down, across, cells, call.progress));
    return deliver(call, result.table, table.notes);
}

} // namespace

ActionType crossTab()
{
    using P = Parameter;
    return {"simple.crossTab",
            "Tabulates columns against another.",
            {tableParameter(), P::textList("row", "The columns whose values go down.").needed(),
             P::text("col", "The column whose values go across.").needed(),
             P::group("aggregate", "What the cells hold. Rows are counted if not given.", aggregateFields()),
             casOutParameter()},
            run};
}

} // namespace casement::actions
