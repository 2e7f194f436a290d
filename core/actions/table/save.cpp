#include "core/formats/save.h"
#include "core/actions/definitions.h"
#include "core/actions/reference.h"
#include "core/table/formulas.h"

namespace casement::actions {
namespace {

Result<Outcome> run(const Call& call)
{
    const Arguments reference = call.arguments.group("table");
    const QString name =
        call.arguments.has("name") ? call.arguments.text("name") : reference.text("name") + ".parquet";
    ARROW_ASSIGN_OR_RAISE(const Caslib caslib,
                          call.catalog.state()->findCaslib(call.arguments.text("caslib")));
    ARROW_ASSIGN_OR_RAISE(const QString path, caslib.resolve(name));
    if (QFileInfo::exists(path) && !call.arguments.flag("replace"))
        return refuse("Caslib %1 already has a file %2. Choose another name, or set replace.", caslib.name,
                      name);

    ARROW_ASSIGN_OR_RAISE(const Referenced source, openTable(call));
    ARROW_ASSIGN_OR_RAISE(const TablePtr table, source.view.toTable(call.progress));
    ARROW_RETURN_NOT_OK(saveFile(*table, path, call.progress));
    if (table->rowCount() == source.entry->table->rowCount() && !reference.has("vars")) {
        Progress pastCancelling;
        ARROW_RETURN_NOT_OK(call.catalog.change({}, pastCancelling, [&](CatalogState& state) {
            state.filed.insert(source.entry->revision);
            return Status::OK();
        }));
    }
    Outcome outcome{nullptr, QStringList{phrase("Saved %1 to %2.",
                                                counted(table->rowCount(), "%1 row", "%1 rows"), path)} +
                                 source.notes};
    ARROW_ASSIGN_OR_RAISE(const SaveFormat* format, saveFormatOf(path));
    if (const int column = format->isCsv ? columnWithFormulas(*table) : -1; column >= 0) {
        outcome.formulaWarning = phrase("A spreadsheet that opens this CSV would run some text of column %1 "
                                        "as a formula. In an XLSX file it stays text.",
                                        excerpt(table->column(column).name));
        outcome.notes.append(outcome.formulaWarning);
    }
    return outcome;
}

} // namespace

ActionType save()
{
    using P = Parameter;
    return {"table.save",
            "Writes a table to a file.",
            {tableParameter(), caslibParameter(),
             P::text("name", "The file. Its suffix chooses the format. TABLE.parquet if not given."),
             P::flag("replace", "Replace a file of that name."),
             P::flag("compress", "Accepted from CAS scripts.")},
            run};
}

} // namespace casement::actions
