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
    /// Reports about tables do without them.
    void hideTypes() { m_hasTypes = false; }
    /// Makes rows tall enough for thumbnails.
    void setHasImages(bool hasImages);
    void setCurrent(int section);

    QSize sizeHint() const override;

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override;

private:
    void paintColumn(QPainter& painter, QRect area, int section) const;

    bool m_hasLabels = false;
    bool m_hasMenus = false;
    bool m_hasTypes = true;
    int m_current = -1;
};

} // namespace casement::ui
