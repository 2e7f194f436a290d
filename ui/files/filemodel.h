#pragma once

#include "ui/files/dragging.h"
#include "ui/files/filerows.h"

#include <QAbstractTableModel>
#include <QSet>

namespace casement::ui {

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
