#pragma once

#include "core/catalog/caslib.h"
#include "core/import/report.h"

#include <QDateTime>
#include <QSet>

namespace casement {

namespace db {
struct ServerTable;
}

/// How a table was loaded, which is enough to load it again.
struct TableSource {
    QString caslib;
    /// As they were named in the caslib, and their addresses.
    QStringList paths;
    QStringList files;
    QVariantMap importOptions;
    QString where;
    QStringList vars;
    /// When the newest of the files was written.
    QDateTime modified;
    bool inPlace = false;
};

/// The names of the files whose rows went into a table, by their fingerprints.
using Deliveries = QMap<QString, QString>;

struct TableEntry {
    /// Stays through renames, changes and replacements.
    QString id;
    /// New with every change.
    QString revision;
    QString caslib;
    QString name;
    QString label;
    TablePtr table;
    bool promoted = false;
    QDateTime created;
    QDateTime modified;
    TableSource source;
    Deliveries deliveries;
    /// As import options, how the text that it was first loaded from was written.
    QVariantMap notation;
    /// Of the loads of this session, if any.
    std::shared_ptr<const ImportReport> report;
    /// Set if it is open in place. Then `table` has its columns, but none of its rows.
    std::shared_ptr<const db::ServerTable> onServer;

    /// For what needs its rows to be here.
    Status checkInMemory() const;
};
using EntryPtr = std::shared_ptr<const TableEntry>;

/// All caslibs and tables at one moment. Cheap to copy.
struct CatalogState {
    std::vector<Caslib> caslibs;
    QString active = personalCaslib;
    /// By id.
    QMap<QString, EntryPtr> tables;
    /// The revisions that a file holds too.
    QSet<QString> filed;
    /// Those of tables that are open in place, by id. Like their rows, they are beyond undo.
    QMap<QString, Deliveries> deliveredToServers;
    /// What is stored but could not be opened.
    QStringList warnings;

    QStringList caslibNames() const;
    /// Null if there is none.
    const Caslib* caslibNamed(const QString& name) const;
    EntryPtr tableNamed(const QString& caslib, const QString& name) const;

    /// For these an empty caslib is the active one, and an error suggests the nearest name.
    Result<Caslib> findCaslib(const QString& name) const;
    Result<EntryPtr> findTable(const QString& caslib, const QString& name) const;

    /// In name order.
    std::vector<EntryPtr> tablesIn(const QString& caslib) const;
    /// `name`, or the first of name_2, name_3... that neither a table nor `taken` has.
    QString freeTableName(const QString& caslib, const QString& name, const QStringList& taken = {}) const;
    /// The ids of the tables that have one of a database open in place.
    QStringList openedOn(const db::Database& database, const QString& name) const;
    bool isUnsaved(const TableEntry& entry) const
    {
        return !entry.promoted && !entry.onServer && !filed.contains(entry.revision);
    }

    /// Adds the caslib, or replaces the one of its name.
    void putCaslib(const Caslib& caslib);
    /// With its tables.
    void removeCaslib(const QString& name);
    /// Adds the table, or replaces the one of its id, as a new revision.
    Result<EntryPtr> putTable(TableEntry entry);
    /// Refuses a table whose name is taken or whose caslib cannot hold it.
    Status checkPlace(const TableEntry& entry) const;
};
using StatePtr = std::shared_ptr<const CatalogState>;

} // namespace casement
