#include "core/database/writing.h"

#include "core/formats/arrow/exporting.h"
#include "core/table/reshape.h"

#include <QUuid>

#include <arrow/type.h>

#include <future>

namespace casement::db {
namespace {

QString unusedName()
{
    return "casement_" + QUuid::createUuid().toString(QUuid::Id128);
}

/// Decimals and booleans get their own types back, if all their values still fit.
ServerTable layOut(const DatabasePtr& database, const QString& relation, const Table& table)
{
    const ArrowExport original(table, ArrowExport::ColumnarFile);
    ServerTable laid{.database = database, .relation = relation};
    for (const Column& column : table.columns()) {
        const arrow::DataType& type =
            *original.schema()->field(static_cast<int>(laid.columns.size()))->type();
        const auto* const decimal = dynamic_cast<const arrow::Decimal128Type*>(&type);
        QString declared = decimal && decimal->scale() >= 0
                               ? database->decimalType(decimal->precision(), decimal->scale())
                               : QString();
        const bool isDecimal = !declared.isEmpty();
        if (!isDecimal)
            declared = type.id() == arrow::Type::BOOL ? "boolean" : database->typeName(column.type);
        const QString raw = database->name(column.name);
        const QString value = column.type == ColumnType::Varchar
                                  ? fill("CAST(%1 AS %2)", raw, database->typeName(column.type))
                                  : raw;
        laid.columns.push_back(
            {.column = column, .declared = declared, .raw = raw, .value = value, .isDecimal = isDecimal});
    }
    return laid;
}

/// Of the rows from `row`, which it moves on. Empty after the last.
QString nextInsertion(const ServerTable& laid, const Table& table, int64_t& row)
{
    // Quoting may double it, and Trino takes a million characters.
    constexpr qsizetype statementSize = 450'000;
    std::vector<Value> values(table.columnCount());
    QString rows;
    for (; row < table.rowCount() && rows.size() < statementSize; ++row) {
        const Table::Place place = table.locate(row);
        for (int column = 0; column < table.columnCount(); ++column)
            values[column] =
                valueAt(*table.batches()[place.batch]->chunks[column], table.column(column).type, place.row);
        rows += (rows.isEmpty() ? "" : ",") + laid.database->rowText(values, laid.columns);
    }
    return rows.isEmpty() ? rows : laid.database->insertion(laid.relation, laid.columns, rows);
}

Status createAndFill(Connection& connection, const ServerTable& laid, const Table& table, const char* kind,
                     Progress& progress)
{

    const Database& database = *laid.database;
    QStringList declarations;
    for (const SqlColumn& column : laid.columns) {
        ARROW_RETURN_NOT_OK(database.checkName(column.column.name));
        declarations.append(column.raw + u' ' + column.declared);
    }
    ARROW_RETURN_NOT_OK(
        connection.execute(fill("CREATE %1 %2 (%3)", kind, laid.relation, declarations.join(", "))));
    progress.restart(table.rowCount());
    // The next statement is made while the server works on one.
    int64_t row = 0;
    const auto prepare = [&] {
        return std::async(std::launch::async, nextInsertion, std::cref(laid), std::cref(table),
                          std::ref(row));
    };
    for (std::future<QString> next = prepare();;) {
        const QString statement = next.get();
        if (statement.isEmpty())
            return Status::OK();
        progress.advance(row - progress.done());
        next = prepare();
        ARROW_RETURN_NOT_OK(connection.execute(statement));
    }
}

/// In a transaction, where there are any.
Status write(const Database& database, Progress& progress, const std::function<Status(Connection&)>& work)
{
    ARROW_ASSIGN_OR_RAISE(const ConnectionPtr connection, database.connect(Database::Writing, progress));
    if (database.hasTransactions())
        ARROW_RETURN_NOT_OK(connection->execute("BEGIN"));
    ARROW_RETURN_NOT_OK(work(*connection));
    const Status committed = connection->commit();
    return committed.IsIOError()
               ? refuse("%1 It may or may not have been done, so look before you try again.",
                        messageOf(committed))
               : committed;
}

/// For what must not be left half done.
Status executeWhatever(const Database& database, const QString& sql)
{
    Progress unwatched;
    return write(database, unwatched,
                 [&](Connection& connection) { return connection.execute(sql).status(); });
}

/// Without transactions, the new table is filled under another name, and the old one goes only after that.
Status saveByRenaming(const DatabasePtr& database, const QString& name, const QString& old,
                      const Table& table, Progress& progress)
{
    const auto rename = [&](const QString& from, const QString& to) {
        return executeWhatever(
            *database, fill("ALTER TABLE %1 RENAME TO %2", database->relation(from), database->relation(to)));
    };
    const QString draft = unusedName();
    const QString retired = old + u'_' + unusedName();
    Status status = write(*database, progress, [&](Connection& connection) {
        return createAndFill(connection, layOut(database, database->relation(draft), table), table, "TABLE",
                             progress);
    });
    if (status.ok() && !old.isEmpty()) {
        status = rename(old, retired);
        if (status.IsIOError())
            status = refuse("%1 The old table may now be named %2.", messageOf(status), retired);
    }
    if (status.ok()) {
        status = rename(draft, name);
        if (!status.ok() && !old.isEmpty() && !rename(retired, old).ok())
            return refuse("%1 The old table is kept as %2.", messageOf(status), retired);
        if (status.IsIOError() && old.isEmpty())
            status = refuse("%1 It may have been saved all the same.", messageOf(status));
    }
    if (status.ok() && old.isEmpty())
        return status;
    const Status dropped = executeWhatever(*database, "DROP TABLE IF EXISTS " +
                                                          database->relation(status.ok() ? retired : draft));
    return status.ok() && !dropped.ok()
               ? refuse("It is saved, but the old table stays as %1. %2", retired, messageOf(dropped))
               : status;
}

Result<int64_t> insertFrom(Connection& connection, const ServerTable& target, const ServerTable& source)
{
    ARROW_RETURN_NOT_OK(target.checkUnchanged(connection));
    ARROW_RETURN_NOT_OK(source.checkUnchanged(connection));
    QStringList names;
    QStringList values;
    QString changed;
    for (const ColumnMatch& match : matchColumns(target, *source.shape())) {
        if (match.target < 0 || match.source < 0)
            continue;
        if (!match.conflict.isEmpty())
            return refuse("Column %1: %2", match.column.name, match.conflict);
        const SqlColumn& from = source.columns[match.source];
        const SqlColumn& to = target.columns[match.target];
        const Assigned assigned =
            from.declared == to.declared ? Assigned{from.raw} : target.database->assign(from, to);
        names.append(to.raw);
        values.append(assigned.value);
        if (!assigned.changes.isEmpty())
            changed += fill("WHEN %1 THEN %2 ", assigned.changes, match.target);
    }
    if (names.isEmpty())
        return refuse("The source has none of the columns of %1.", target.name);
    if (!changed.isEmpty()) {
        const QString which = fill("CASE %1END", changed);
        ARROW_ASSIGN_OR_RAISE(const QStringList found,
                              connection.askTexts(fill("SELECT %1 %2 LIMIT 1", which,
                                                       source.where(which + " IS NOT NULL").from())));
        if (!found.isEmpty()) {
            const SqlColumn& column = target.columns.at(found.front().toInt());
            return refuse("Column %1: It is %2 on the server, which would change some of the values.",
                          column.column.name, column.declared);
        }
    }
    const Result<int64_t> inserted = connection.execute(
        fill("%1 %2 (%3) SELECT %4 %5", target.database->insertInto(), target.relation, names.join(", "),
             values.join(", "),
             source.from() + (source.database->keepsRowsInOrder() ? source.orderBy() : QString())));
    const bool unheard = inserted.status().IsCancelled() || inserted.status().IsIOError();
    if (unheard && !target.database->hasTransactions())
        return refuse("%1 The server may have finished just before, so count the rows before you try again.",
                      messageOf(inserted.status()));
    return inserted;
}

} // namespace

Status saveTable(const DatabasePtr& database, const QString& name, const QString& old, const Table& table,
                 Progress& progress)
{
    ARROW_RETURN_NOT_OK(database->checkName(name));
    if (!database->hasTransactions())
        return saveByRenaming(database, name, old, table, progress);
    return write(*database, progress, [&](Connection& connection) -> Status {
        if (!old.isEmpty())
            ARROW_RETURN_NOT_OK(connection.execute("DROP TABLE " + database->relation(old)));
        return createAndFill(connection, layOut(database, database->relation(name), table), table, "TABLE",
                             progress);
    });
}

std::vector<ColumnMatch> matchColumns(const ServerTable& target, const Table& source)
{
    std::vector<ColumnMatch> matches = casement::matchColumns(*target.shape(), source);
    for (ColumnMatch& match : matches) {
        if (match.target < 0 || match.source < 0)
            continue;
        const SqlColumn& own = target.columns[match.target];
        const ColumnType theirs = source.column(match.source).type;
        match.column = own.column;
        // Whether the server keeps their values as they are is asked of it.
        const bool suits = theirs == own.column.type ||
                           (isNumeric(theirs) && (isNumeric(own.column.type) || own.isDecimal)) ||
                           (theirs == ColumnType::Date && own.column.type == ColumnType::DateTime) ||
                           (source.rowCount() > 0 && source.isAllMissing(match.source));
        match.conflict =
            suits ? QString()
                  : phrase("It is %1 in the target and %2 in the source.", own.declared, typeName(theirs));
    }
    return matches;
}

Result<int64_t> appendRows(const ServerTable& target, const ServerTable& source, Progress& progress)
{
    int64_t rows = 0;
    ARROW_RETURN_NOT_OK(write(*target.database, progress, [&](Connection& connection) {
        return insertFrom(connection, target, source).Value(&rows);
    }));
    return rows;
}

Result<int64_t> appendRows(const ServerTable& target, const Table& source, Progress& progress)
{
    const DatabasePtr& database = target.database;
    std::vector<int> sent;
    for (const ColumnMatch& match : matchColumns(target, source)) {
        if (!match.conflict.isEmpty())
            return refuse("Column %1: %2", match.column.name, match.conflict);
        if (match.target >= 0 && match.source >= 0)
            sent.push_back(match.source);
    }
    if (sent.empty())
        return refuse("The source has none of the columns of %1.", target.name);
    const TablePtr rows = project(source, sent);
    const bool temporary = database->hasTransactions();
    ServerTable staged = layOut(database, temporary ? unusedName() : database->relation(unusedName()), *rows);
    // A column with no values takes the target's type.
    for (int index = 0; index < rows->columnCount(); ++index) {
        if (SqlColumn& column = staged.columns[index]; rows->isAllMissing(index)) {
            const SqlColumn& own = target.columns[target.shape()->indexOf(column.column.name)];
            column.declared = own.declared;
            column.column.type = own.column.type;
        }
    }
    int64_t count = 0;
    const Status status = write(*database, progress, [&](Connection& connection) {
        ARROW_RETURN_NOT_OK(
            createAndFill(connection, staged, *rows, temporary ? "TEMPORARY TABLE" : "TABLE", progress));
        return insertFrom(connection, target, staged).Value(&count);
    });
    if (!temporary)
        std::ignore = executeWhatever(*database, "DROP TABLE IF EXISTS " + staged.relation);
    ARROW_RETURN_NOT_OK(status);
    return count;
}

} // namespace casement::db
