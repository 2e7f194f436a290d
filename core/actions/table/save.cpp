#include "core/formats/save.h"
#include "core/actions/definitions.h"
#include "core/actions/reference.h"
#include "core/catalog/caslibsource.h"
#include "core/database/saving.h"
#include "core/table/formulas.h"

namespace casement::actions {
namespace {

/// Where a table goes, found before its rows are gathered.
struct Destination {
    /// For people.
    QString place;
    bool isTaken = false;
    bool isCsv = false;
    std::function<Status(const Table&)> write;
    /// The database's table that is replaced.
    QString replaced;
};

Result<Destination> tableIn(const Caslib& caslib, const QString& name, Progress& progress)
{
    const db::DatabasePtr database = caslib.database();
    ARROW_ASSIGN_OR_RAISE(const QStringList names, database->tableNames(progress));
    ARROW_ASSIGN_OR_RAISE(const QString old, db::matchingName(names, name));
    const QString spelled = old.isEmpty() ? name : old;
    return Destination{
        phrase("%1 in %2", spelled, caslib.path), !old.isEmpty(), false,
        [=, &progress](const Table& table) { return db::saveTable(database, spelled, old, table, progress); },
        old};
}

Result<Destination> fileIn(const Caslib& caslib, const QString& name, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const CaslibFiles files, CaslibFiles::open(caslib, progress));
    ARROW_ASSIGN_OR_RAISE(const FileFacts file, files.look(name));
    ARROW_ASSIGN_OR_RAISE(const SaveFormat* format, saveFormatOf(file.path));
    return Destination{
        file.path, file.kind != FileFacts::Absent, format->isCsv,
        [=, &progress](const Table& table) { return saveFile(table, file.path, progress, *files.volume()); }};
}

Result<Outcome> run(const Call& call)
{
    const Arguments reference = call.arguments.group("table");
    ARROW_ASSIGN_OR_RAISE(const Caslib caslib,
                          call.catalog.state()->findCaslib(call.arguments.text("caslib")));
    const QString name = call.arguments.has("name")
                             ? call.arguments.text("name")
                             : reference.text("name") + (caslib.holdsTables() ? "" : ".parquet");
    ARROW_ASSIGN_OR_RAISE(const Destination destination,
                          (caslib.holdsTables() ? tableIn : fileIn)(caslib, name, call.progress));
    if (destination.isTaken && !call.arguments.flag("replace"))
        return refuse("Caslib %1 already has a %2 %3. Choose another name, or set replace.", caslib.name,
                      caslib.holdsTables() ? phrase("table") : phrase("file"), name);
    ARROW_ASSIGN_OR_RAISE(const Referenced source, openTable(call));
    ARROW_ASSIGN_OR_RAISE(const TablePtr table, source.view.toTable(call.progress));
    ARROW_RETURN_NOT_OK(destination.write(*table));
    if (table->rowCount() == source.entry->table->rowCount() && !reference.has("vars")) {
        Progress pastCancelling;
        ARROW_RETURN_NOT_OK(call.catalog.change({}, pastCancelling, [&](CatalogState& state) {
            state.filed.insert(source.entry->revision);
            return Status::OK();
        }));
    }
    Outcome outcome{nullptr,
                    QStringList{phrase("Saved %1 to %2.", counted(table->rowCount(), "%1 row", "%1 rows"),
                                       destination.place)} +
                        source.notes};
    if (!destination.replaced.isEmpty())
        outcome.changedOnServer = call.catalog.state()->openedOn(*caslib.database(), destination.replaced);
    if (const int column = destination.isCsv ? columnWithFormulas(*table) : -1; column >= 0) {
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
    return {
        "table.save",
        "Writes a table to a file or a database.",
        {tableParameter(), caslibParameter(),
         P::text(
             "name",
             "The file, whose suffix chooses the format, or the table. TABLE.parquet or TABLE if not given."),
         P::flag("replace", "Replace one of that name."), P::flag("compress", "Accepted from CAS scripts.")},
        run};
}

} // namespace casement::actions
