#pragma once

#include "core/base/result.h"

#include <QFileInfo>

namespace casement {

inline const QString personalCaslib = "casuser";

/// A folder of source files. The tables loaded from it are in the CatalogState.
struct Caslib {
    QString name;
    QString description;
    /// Absolute.
    QString path;
    bool global = false;
    bool subdirs = false;

    bool operator==(const Caslib&) const = default;
    bool isPersonal() const { return name == personalCaslib; }

    /// The path on disk of a file or folder, which need not exist. Refuses one that leads out of the caslib,
    /// also through a link, or into a subfolder without `subdirs`.
    Result<QString> resolve(const QString& relative) const;

    /// What a folder holds: subfolders if they may be entered, then files, by name.
    Result<QFileInfoList> list(const QString& relative) const;
};

/// Whether the name ends like a file that can be loaded.
bool looksLoadable(const QString& fileName);

/// "march" for march.csv.gz.
QString tableNameFor(const QString& path);

} // namespace casement
