#include "core/actions/definitions.h"
#include "core/actions/reference.h"
#include "core/actions/resulttable.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const ReferencedRows table, openRows(call, QStringList()));
    ARROW_ASSIGN_OR_RAISE(const int64_t rows, table.rows->count(call.progress));
    ARROW_ASSIGN_OR_RAISE(const TablePtr count, Table::fromRows({integerColumn("NumRows")}, {{rows}}));
    return Outcome{count, table.notes};
}

} // namespace

ActionType numRows()
{
    return {"simple.numRows", "Counts rows.", {tableParameter()}, run};
}

} // namespace casement::actions
