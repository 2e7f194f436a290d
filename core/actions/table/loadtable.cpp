#include "core/actions/casout.h"
#include "core/actions/definitions.h"
#include "core/actions/filesource.h"
#include "core/actions/reference.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    const QString path = call.arguments.textList("path").value(0);
    ARROW_ASSIGN_OR_RAISE(const Caslib caslib,
                          call.catalog.state()->findCaslib(call.arguments.text("caslib")));
    ARROW_ASSIGN_OR_RAISE(const CasOut out,
                          CasOut::of(call, path.isEmpty() ? caslib.name : tableNameFor(path)));
    ARROW_ASSIGN_OR_RAISE(const TableEntry entry,
                          readFiles(*call.catalog.state(), call.arguments, call.progress));
    return out.put(entry, problemNotes(*entry.report), CasOut::ReadFromFile);
}

} // namespace

ActionType loadTable()
{
    using P = Parameter;
    return {"table.loadTable",
            "Loads files as a table.",
            {caslibParameter(), pathParameter().needed(), importOptionsParameter(),
             P::text("where", "The condition that rows must meet to be kept."),
             columnsParameter("vars", "The columns to keep, in order."), casOutParameter()},
            run};
}

} // namespace casement::actions
