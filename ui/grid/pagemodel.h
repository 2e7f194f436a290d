#pragma once

#include "core/query/sort.h"
#include "ui/grid/celltext.h"
#include "ui/grid/stretch.h"
#include "ui/grid/thumbnails.h"

#include <QAbstractTableModel>

namespace casement::ui {

/// The cells that are on screen: a window of a few rows and columns that slides over a view of any size.
class PageModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Role { MissingRole = Qt::UserRole, PaddingRole, LabelRole, TypeRole, SortRole };

    using QAbstractTableModel::QAbstractTableModel;
    ~PageModel() override;

    const View& view() const { return m_view; }
    /// The page is empty until the next slide().
    void setView(PartialView shown);
    /// The same view with other rows at hand.
    void setKnown(PartialView shown);
    const Stretch& known() const { return m_known; }
    void slide(int64_t firstRow, int rows, std::vector<int> columns);
    void setSortKeys(std::vector<SortKey> keys);
    void setEditable(bool editable) { m_editable = editable; }

    /// Takes effect with the next view.
    void setShowsLabels(bool shows) { m_showsLabels = shows; }
    bool showsLabels() const { return m_showsLabels; }
    bool hasImages(int tableColumn) const;

    const CellText& cellText(int tableColumn) const;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Changes nothing itself, as tables are immutable.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

Q_SIGNALS:
    void edited(qint64 sourceRow, int column, const QString& text);

private:
    QString sortMark(const QString& column) const;

    View m_view;
    Stretch m_known;
    int64_t m_firstRow = 0;
    int m_rows = 0;
    std::vector<int> m_columns;
    std::vector<SortKey> m_sortKeys;
    bool m_editable = false;
    bool m_showsLabels = true;
    std::unique_ptr<Thumbnails> m_thumbnails;
    mutable std::unordered_map<int, CellText> m_texts;
};

} // namespace casement::ui
