#include "core/database/saving.h"

#include "core/database/writing.h"

namespace casement::db {
namespace {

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
        return createAndFill(connection, layOut(database, database->relation(draft), table), table, "TABLE");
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
        return createAndFill(connection, layOut(database, database->relation(name), table), table, "TABLE");
    });
}

} // namespace casement::db
