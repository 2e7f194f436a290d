#include "core/actions/definitions.h"
#include "core/actions/reference.h"
#include "core/actions/resulttable.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const Referenced table, openTable(call));
    ARROW_ASSIGN_OR_RAISE(const TablePtr count,
                          Table::fromRows({integerColumn("NumRows")}, {{table.view.rowCount()}}));
    return Outcome{count, table.notes};
}

} // namespace

ActionType numRows()
{
    return {"simple.numRows", "Counts rows.", {tableParameter()}, run};
}

} // namespace casement::actions
