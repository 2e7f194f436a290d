#include "core/database/appending.h"

#include "core/database/writing.h"
#include "core/table/reshape.h"

namespace casement::db {
namespace {

Result<std::vector<ColumnMatch>> sharedColumns(const ServerTable& target, const Table& source)
{
    std::vector<ColumnMatch> matches = matchColumns(target, source);
    std::erase_if(matches, [](const ColumnMatch& match) { return match.target < 0 || match.source < 0; });
    ARROW_RETURN_NOT_OK(checkMatches(matches));
    if (matches.empty())
        return refuse("The source has none of the columns of %1.", target.name);
    return matches;
}

Result<int64_t> insertFrom(Connection& connection, const ServerTable& target, const ServerTable& source)
{
    ARROW_RETURN_NOT_OK(target.checkUnchanged(connection));
    ARROW_RETURN_NOT_OK(source.checkUnchanged(connection));
    QStringList names;
    QStringList values;
    QString changed;
    ARROW_ASSIGN_OR_RAISE(const std::vector<ColumnMatch> shared, sharedColumns(target, *source.shape()));
    for (const ColumnMatch& match : shared) {
        const SqlColumn& from = source.columns[match.source];
        const SqlColumn& to = target.columns[match.target];
        const Assigned assigned =
            from.declared == to.declared ? Assigned{from.raw} : target.database->assign(from, to);
        names.append(to.raw);
        values.append(assigned.value);
        if (!assigned.changes.isEmpty())
            changed += fill("WHEN %1 THEN %2 ", assigned.changes, match.target);
    }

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
    ARROW_ASSIGN_OR_RAISE(const std::vector<ColumnMatch> shared, sharedColumns(target, source));
    std::vector<int> sent;
    std::ranges::transform(shared, std::back_inserter(sent), &ColumnMatch::source);
    const TablePtr rows = project(source, sent);
    const bool temporary = database->hasTransactions();
    ServerTable staged = layOut(database, temporary ? unusedName() : database->relation(unusedName()), *rows);
    // A column with no values takes the target's type.
    for (int index = 0; index < rows->columnCount(); ++index) {
        if (SqlColumn& column = staged.columns[index]; rows->isAllMissing(index)) {
            const SqlColumn& own = target.columns[shared[index].target];
            column.declared = own.declared;
            column.column.type = own.column.type;
        }
    }
    int64_t count = 0;
    const Status status = write(*database, progress, [&](Connection& connection) {
        ARROW_RETURN_NOT_OK(
            createAndFill(connection, staged, *rows, temporary ? "TEMPORARY TABLE" : "TABLE"));
        return insertFrom(connection, target, staged).Value(&count);
    });
    if (!temporary)
        std::ignore = executeWhatever(*database, "DROP TABLE IF EXISTS " + staged.relation);
    ARROW_RETURN_NOT_OK(status);
    return count;
}

} // namespace casement::db
