#include "ui/columns/columnmodel.h"

#include "ui/widgets/widgets.h"

namespace casement::ui {

ColumnModel::ColumnModel(Document& document, QObject* parent)
    : QAbstractListModel(parent), m_document(document)
{
    connect(&document, &Document::layoutChanged, this, &ColumnModel::refreshRows);
    connect(&document, &Document::filterChanged, this, [this] {
        m_profiling.cancel();
        m_profiles.clear();
        m_failed.clear();
        m_wanted.clear();
        refreshRows();
    });
    refreshRows();
}

void ColumnModel::refreshRows()
{
    const Table& table = m_document.table();
    std::vector<int> found = m_document.layout().arranged(table);
    std::erase_if(found, [&](int index) {
        const Column& column = table.column(index);
        return !column.name.contains(m_search, Qt::CaseInsensitive) &&
               !column.label.contains(m_search, Qt::CaseInsensitive);
    });
    if (found != m_found) {

        beginResetModel();
        m_found = std::move(found);
        endResetModel();
    } else if (!m_found.empty()) {
        Q_EMIT dataChanged(index(0), index(rowCount() - 1), {Qt::CheckStateRole});
    }
}

const Profile* ColumnModel::profileAt(const QModelIndex& index) const
{
    const auto found = m_profiles.find(columnAt(index));
    return found == m_profiles.end() ? nullptr : &found->second;
}

bool ColumnModel::isOpen(const QModelIndex& index) const
{
    return !m_open.isEmpty() && m_open.contains(m_document.table().column(columnAt(index)).name);
}

void ColumnModel::setOpen(const QModelIndex& index, bool open)
{
    if (!index.isValid())
        return;
    const QString& name = m_document.table().column(columnAt(index)).name;
    m_failed.remove(columnAt(index));
    if (open)
        m_open.insert(name);
    else
        m_open.remove(name);
    Q_EMIT dataChanged(index, index, {Qt::SizeHintRole});
}

void ColumnModel::search(const QString& text)
{
    m_search = text.trimmed();
    refreshRows();
}

void ColumnModel::showFound(bool shown)
{
    setShown(m_found, shown);
}

void ColumnModel::setShown(std::span<const int> columns, bool shown)
{
    ColumnLayout layout = m_document.layout();
    for (const int column : columns) {
        if (shown)
            layout.hidden.remove(m_document.table().column(column).name);
        else
            layout.hidden.insert(m_document.table().column(column).name);
    }
    m_document.setLayout(layout);
}

void ColumnModel::want(int firstRow, int lastRow)
{
    m_wanted.assign(m_found.begin() + firstRow, m_found.begin() + lastRow + 1);
    std::ranges::stable_partition(
        m_wanted, [&](int column) { return m_open.contains(m_document.table().column(column).name); });
    profileNext();
}

void ColumnModel::profileNext()
{
    // Each profile has a server go through the table, so that waits until it is asked for.
    std::erase_if(m_wanted, [&](int column) {
        return m_profiles.contains(column) || m_failed.contains(column) ||
               !(m_document.rows()->inMemory() || m_open.contains(m_document.table().column(column).name));
    });
    if (m_wanted.empty() || m_profiling.isRunning())
        return;
    const int column = m_wanted.front();
    m_profiling.start(
        m_document.rows()->inMemory() ? QString() : phrase("Profiling"),
        [rows = m_document.rows(), column](Progress& progress) {
            return rows->profile(column, {}, progress);
        },
        [this, column](const Result<Profile>& profile) {
            if (profile.ok()) {
                m_profiles[column] = *profile;
            } else {
                m_failed.insert(column);
                m_open.remove(m_document.table().column(column).name);
                Q_EMIT m_document.session().failed(messageOf(profile.status()));
            }
            if (const auto place = std::ranges::find(m_found, column); place != m_found.end()) {
                const QModelIndex row = index(static_cast<int>(place - m_found.begin()));
                Q_EMIT dataChanged(row, row, {isOpen(row) ? Qt::SizeHintRole : Qt::DecorationRole});
            }
            profileNext();
        });
}

QVariant ColumnModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Column& column = m_document.table().column(columnAt(index));
    const auto description = [&] {
        const Profile* profile = profileAt(index);
        return (profile ? phrase("%1, %2 distinct, %3 missing", typeName(column.type),
                                 grouped(profile->distinct), grouped(profile->missing))
                        : typeName(column.type)) +
               (column.label.isEmpty() ? QString() : u'\n' + column.label);
    };
    switch (role) {
    case Qt::DisplayRole: return excerpt(column.name, 200);
    case Qt::AccessibleDescriptionRole: return description();
    case Qt::ToolTipRole: return plainTip(column.name + u'\n' + description());
    case Qt::CheckStateRole:
        return m_document.layout().hidden.contains(column.name) ? Qt::Unchecked : Qt::Checked;
    default: return {};
    }
}

Qt::ItemFlags ColumnModel::flags(const QModelIndex& index) const
{
    return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable
                           : Qt::NoItemFlags;
}

bool ColumnModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role == Qt::CheckStateRole)
        setShown(std::array{columnAt(index)}, value.toInt() == Qt::Checked);
    return role == Qt::CheckStateRole;
}

} // namespace casement::ui
