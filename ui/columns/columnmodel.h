#pragma once

#include "core/query/profile.h"
#include "ui/viewer/document.h"

#include <QAbstractListModel>

namespace casement::ui {

/// The columns that a search finds, with their profiles. Those are worked out as rows come on screen.
class ColumnModel : public QAbstractListModel {
    Q_OBJECT

public:
    ColumnModel(Document& document, QObject* parent);

    Document& document() const { return m_document; }
    int columnAt(const QModelIndex& index) const { return m_found[index.row()]; }
    /// Null until it is ready.
    const Profile* profileAt(const QModelIndex& index) const;
    bool isOpen(const QModelIndex& index) const;
    void setOpen(const QModelIndex& index, bool open);

    /// By name or label.
    void search(const QString& text);
    void showFound(bool shown);
    /// Profiles these rows, one at a time.
    void want(int firstRow, int lastRow);

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_found.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void refreshRows();
    void profileNext();
    void setShown(std::span<const int> columns, bool shown);

    Document& m_document;
    QString m_search;
    std::vector<int> m_found;
    QSet<QString> m_open;
    std::unordered_map<int, Profile> m_profiles;
    std::vector<int> m_wanted;
    /// These are tried again only when they are opened.
    QSet<int> m_failed;
    Job m_profiling;
};

} // namespace casement::ui
