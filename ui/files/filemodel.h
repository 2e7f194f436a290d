#pragma once

#include "core/base/progress.h"
#include "core/catalog/caslib.h"
#include "ui/files/dragging.h"

#include <QAbstractTableModel>
#include <QDateTime>
#include <QSet>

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

class FileModel : public QAbstractTableModel {
public:
    enum Field { Name, Size, Type, Modified, Loaded, FieldCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setRows(FileRows rows);
    void setLoadedFiles(QSet<QString> paths);
    const FileRow& rowAt(const QModelIndex& index) const { return m_rows[index.row()]; }
    Dragged dragged(const QModelIndexList& indexes) const;

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : FieldCount;
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override
    {
        return dragged(indexes).toMimeData();
    }

private:
    QString text(const FileRow& row, int field) const;

    FileRows m_rows;
    QSet<QString> m_loaded;
};

} // namespace casement::ui
