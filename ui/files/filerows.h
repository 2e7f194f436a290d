#pragma once

#include "core/base/progress.h"
#include "core/catalog/caslib.h"

#include <QDateTime>

namespace casement::ui {

struct FileRow {
    enum Kind { Folder, Archive, File, Member, Table };

    Kind kind = File;
    QString name;
    /// Its address. For a member, its archive's.
    QString path;
    int64_t size = 0;
    QDateTime modified;

    bool operator==(const FileRow&) const = default;
    bool opens() const { return kind == Folder || kind == Archive; }
    QString iconName() const
    {
        return kind == Folder ? "folder" : kind == Archive ? "archive" : kind == Table ? "table" : "file";
    }
    QString sizeText() const { return kind == Folder || kind == Table ? QString() : byteSize(size); }
};

using FileRows = std::vector<FileRow>;

/// What a folder or an archive of a caslib holds. It waits for the disk or the network.
Result<FileRows> listFiles(const Caslib& caslib, const QString& path, Progress& progress);

} // namespace casement::ui
