#include "core/actions/casout.h"
#include "core/actions/definitions.h"
#include "core/actions/filesource.h"
#include "core/catalog/fingerprint.h"
#include "core/formats/load.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    ARROW_ASSIGN_OR_RAISE(const CasOut out, CasOut::of(call));
    ARROW_ASSIGN_OR_RAISE(ImportOptions options,
                          ImportOptions::from(call.arguments.group("importOptions").values()));
    options.encoding = "UTF-8";
    const QByteArray text = call.arguments.text("data").toUtf8();
    const QString name = phrase("pasted text");
    ARROW_ASSIGN_OR_RAISE(const Import import, loadBytes(text.toStdString(), name, options, call.progress));
    return out.put({.table = import.table,
                    .deliveries = deliveriesOf(text, name),
                    .notation = import.report->notation(),
                    .report = import.report},
                   loadNotes(*import.report));
}

} // namespace

ActionType upload()
{
    return {"table.upload",
            "Makes a table from text.",
            {casOutParameter().needed(), importOptionsParameter(),
             Parameter::text("data", "Delimited text.").needed()},
            run};
}

} // namespace casement::actions
