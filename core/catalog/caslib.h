#pragma once

#include "core/source/remote/datasource.h"

namespace casement {

namespace db {
class Database;
}

inline const QString personalCaslib = "casuser";

/// A source of files or tables. The tables loaded from it are in the CatalogState.
struct Caslib {
    QString name;
    QString description;
    /// Of a folder or a SQLite file, its absolute path. Of any other source, where it is, for people.
    QString path;
    bool global = false;
    bool subdirs = false;
    DataSource source;

    bool operator==(const Caslib&) const = default;
    bool isPersonal() const { return name == personalCaslib; }

    /// A plain folder on this computer.
    bool isLocal() const { return source.is("path"); }
    bool holdsTables() const { return source.kind().holds == SourceKind::Tables; }
    /// For one that holds tables.
    std::shared_ptr<const db::Database> database() const;

    /// The path on its volume of a file or folder, which need not exist. Refuses one that leads out of the
    /// caslib, also through a link, or into a subfolder without `subdirs`.
    Result<QString> resolve(const QString& relative) const;

    Status refuseSubfolder(const QString& relative) const;
    /// What stands for one of its files or tables outside it: a local one's path, and else its name and the
    /// relative path.
    Result<QString> addressOf(const QString& relative) const;
};

/// The caslib's name and the relative path, unless the address is a path on this computer.
std::optional<std::pair<QString, QString>> splitAddress(const QString& address);

/// With links followed, as far as the path exists.
QString realPath(const QString& path);

} // namespace casement
