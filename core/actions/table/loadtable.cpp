#include "core/actions/casout.h"
#include "core/actions/definitions.h"
#include "core/actions/filesource.h"
#include "core/actions/reference.h"
#include "core/catalog/filenames.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    const QString path = call.arguments.textList("path").value(0);
    ARROW_ASSIGN_OR_RAISE(const Caslib caslib,
                          call.catalog.state()->findCaslib(call.arguments.text("caslib")));
    ARROW_ASSIGN_OR_RAISE(const CasOut out, CasOut::of(call, path.isEmpty()         ? caslib.name
                                                             : caslib.holdsTables() ? path
                                                                                    : tableNameFor(path)));
    ARROW_ASSIGN_OR_RAISE(const TableEntry entry,
                          call.arguments.flag("inPlace")
                              ? openInPlace(*call.catalog.state(), call.arguments, call.progress)
                              : readSource(*call.catalog.state(), call.arguments, call.progress));
    return out.put(entry, entry.report ? loadNotes(*entry.report) : QStringList(), CasOut::ReadFromFile);
}

} // namespace

ActionType loadTable()
{
    using P = Parameter;
    return {"table.loadTable",
            "Loads files, or a table of a database.",
            {caslibParameter(), pathParameter().needed(), importOptionsParameter(),
             P::text("where", "The condition that rows must meet to be kept."),
             columnsParameter("vars", "The columns to keep, in order."),
             P::flag("inPlace", "Leave the rows in the database, which then does the work."),
             casOutParameter()},
            run};
}

} // namespace casement::actions
