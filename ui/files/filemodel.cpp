#include "ui/files/filemodel.h"

#include "ui/theme/icons.h"
#include "ui/widgets/widgets.h"

#include <QFileInfo>

namespace casement::ui {

void FileModel::setRows(FileRows rows)
{
    beginResetModel();
    m_rows = std::move(rows);
    endResetModel();
}

void FileModel::setLoadedFiles(QSet<QString> paths)
{
    m_loaded = std::move(paths);
    if (!m_rows.empty())
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, Loaded));
}

Dragged FileModel::dragged(const QModelIndexList& indexes) const
{
    Dragged dragged;
    for (const QModelIndex& index : indexes) {
        dragged.files.append(rowAt(index).path);
        if (rowAt(index).kind == FileRow::Member)
            dragged.members.append(rowAt(index).name);
    }
    dragged.files.removeDuplicates();
    dragged.members.removeDuplicates();
    return dragged;
}

QString FileModel::text(const FileRow& row, int field) const
{
    switch (field) {
    case Name: return excerpt(row.name, 200);
    case Size: return row.sizeText();
    case Type: return row.kind == FileRow::Folder ? phrase("Folder") : QFileInfo(row.name).suffix().toUpper();
    case Modified: return row.modified.toString("yyyy-MM-dd HH:mm");
    default: return row.kind != FileRow::Member && m_loaded.contains(row.path) ? phrase("Loaded") : QString();
    }
}

QVariant FileModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const FileRow& row = rowAt(index);
    if (role == Qt::DisplayRole)
        return text(row, index.column());
    if (role == Qt::ToolTipRole)
        return plainTip(QStringList{row.name, text(row, Modified), text(row, Loaded)}.join(u'\n').trimmed());
    if (role == Qt::DecorationRole && index.column() == Name)
        return icon(row.iconName(), text(row, Loaded).isEmpty() ? Ink::Plain : Ink::Accent);
    if (role == Qt::TextAlignmentRole && index.column() == Size)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    return {};
}

QVariant FileModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == Qt::TextAlignmentRole && section == Size)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    if (role != Qt::DisplayRole || orientation != Qt::Horizontal)
        return {};
    return QStringList{phrase("Name"), phrase("Size"), phrase("Type"), phrase("Modified"), phrase("Loaded")}
        .value(section);
}

Qt::ItemFlags FileModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index) | (index.isValid() ? Qt::ItemIsDragEnabled : Qt::NoItemFlags);
}

} // namespace casement::ui
