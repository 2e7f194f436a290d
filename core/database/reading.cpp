#include "core/database/reading.h"

#include "core/base/names.h"
#include "core/database/decode.h"
#include "core/database/pushdown.h"
#include "core/expr/compose.h"
#include "core/formats/typedreader.h"
#include "core/table/reshape.h"

namespace casement::db {
namespace {

QString limitOf(const ImportOptions& options)
{
    return options.maxRows ? fill(" LIMIT %1", *options.maxRows) : QString();
}

/// The reader of typed files evaluates the whole WHERE on what arrives.
Result<Import> receive(Connection& connection, const ServerTable& table, const QString& tail,
                       ImportOptions options, int64_t estimate, Progress& progress)
{
    const std::vector<Selected> items = Selected::allOf(table);
    TypedFile file{.columns = table.shape()->columns(), .rows = estimate, .rowsAreExact = false};
    file.read = [&](size_t, const std::vector<bool>&, const TypedFile::Emit& emit) {
        return selectBatches(connection, items, table.from() + tail,
                             [&](Batch batch) { return emit(std::move(batch)).status(); });
    };
    // A connection stays on its thread.
    options.threads = 1;
    const Listing listing{.members = {{table.name, table.name}}, .loneFile = true};
    return readTyped({{nullptr, [&](const Misfits&) { return file; }}},
                     {MemberSelection::all(listing), options, false, progress});
}

/// A column that an option changes means something else to the WHERE than to the server.
ServerTable filtered(const ServerTable& table, const ImportOptions& options, const QString& where)
{
    ServerTable seen = table;
    for (SqlColumn& column : seen.columns) {
        column.comparable &=
            !options.allText && std::ranges::none_of(options.vars, [&](const ColumnChoice& choice) {
                return sameName(choice.name, column.column.name) &&
                       (choice.type || choice.drop || !choice.rename.isEmpty());
            });
    }
    return table.where(pushDown(where, seen).sql);
}

} // namespace

Result<Import> loadTable(const DatabasePtr& database, const QString& name, ImportOptions options,
                         bool preview, Progress& progress)
{
    // These count the rows before the WHERE.
    const bool countsRows = options.maxRows || options.addRowId;
    const QString where = countsRows ? QString() : options.where;
    if (preview)
        options.maxRows = std::min(options.guessingRows, options.maxRows.value_or(INT64_MAX));
    Import import;
    ARROW_RETURN_NOT_OK(database->read(progress, [&](Connection& connection) -> Status {
        ARROW_ASSIGN_OR_RAISE(ServerTable table, ServerTable::find(database, connection, name));
        // Or else the order would depend on which index serves the columns.
        if (countsRows || database->keepsRowsInOrder()) {
            ARROW_ASSIGN_OR_RAISE(table.identity, database->identity(connection, table.name));
        }
        const QStringList needed = options.keep + expr::namesIn(options.where);
        // With all columns at hand, a mistyped name gets a suggestion.
        if (!options.keep.isEmpty() && options.vars.empty() && table.project(options.keep).ok())
            table = table.narrowed(needed);
        const QString surveyed = filtered(table, options, where).from();
        ARROW_RETURN_NOT_OK(
            table.settleTypes(connection, preview && where.isEmpty()
                                              ? fill("FROM (SELECT * %1%2) AS t", surveyed, limitOf(options))
                                              : surveyed));
        const int64_t estimate =
            preview || where.isEmpty() ? database->estimatedRows(connection, table.name) : -1;
        ARROW_ASSIGN_OR_RAISE(import,
                              receive(connection, filtered(table, options, where),
                                      table.orderBy() + limitOf(options), options, estimate, progress));
        return Status::OK();
    }));
    ARROW_RETURN_NOT_OK(finishImport(import, options));
    import.report->options = options.given;
    return import;
}

Result<TablePtr> download(const ServerTable& table, const QString& where, Progress& progress)
{
    Import import;
    ARROW_RETURN_NOT_OK(table.read(progress, [&](Connection& connection) {
        return receive(connection, table.where(pushDown(where, table).sql), table.orderBy(), {.where = where},
                       -1, progress)
            .Value(&import);
    }));
    return import.table;
}

Result<ServerTable> openInPlace(const DatabasePtr& database, const QString& name, const QString& where,
                                const QStringList& vars, Progress& progress)
{
    const auto opening = std::make_shared<ServerTable::Opening>();
    opening->version = database->dataVersion();
    ServerTable table;
    ARROW_RETURN_NOT_OK(database->read(progress, [&](Connection& connection) -> Status {
        ARROW_ASSIGN_OR_RAISE(table, ServerTable::find(database, connection, name));
        ARROW_ASSIGN_OR_RAISE(table.identity, database->identity(connection, table.name));
        return table.settleTypes(connection, table.from());
    }));
    opening->columns = table.columns;
    table.opening = opening;
    ARROW_RETURN_NOT_OK(table.checkWhere(where));
    // It must be exact for rows that come later too.
    const Pushed pushed = pushDown(where, table);
    if (!pushed.complete || !pushed.doubt.isEmpty())
        return refuse("The server cannot evaluate this WHERE exactly for all values. Open the table without "
                      "it, and then filter.");
    return table.where(pushed.sql).project(vars);
}

} // namespace casement::db
