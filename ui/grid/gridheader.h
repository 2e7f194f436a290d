#pragma once

#include <QHeaderView>

namespace casement::ui {

constexpr int cellMargin = 8;

/// Flat headers: a column's name, label, type and sort rank, or a row's number.
class GridHeader : public QHeaderView {
public:
    GridHeader(Qt::Orientation orientation, QWidget* parent);

    void setHasLabels(bool hasLabels);
    /// Shows that a click opens a menu.
    void setHasMenus(bool hasMenus) { m_hasMenus = hasMenus; }
    void setCurrent(int section);

    QSize sizeHint() const override;

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override;

private:
    void paintColumn(QPainter& painter, QRect area, int section) const;

    bool m_hasLabels = false;
    bool m_hasMenus = false;
    int m_current = -1;
};

} // namespace casement::ui
