#pragma once

#include "core/query/search.h"

#include <QTableView>
#include <QTimer>

namespace casement::ui {

class Grid;
class GridHeader;

/// Paints a grid's page, and turns keys and clicks on it into moves over the whole view.
class PageView : public QTableView {
public:
    explicit PageView(Grid& grid);

    GridHeader& header(Qt::Orientation orientation) const;
    void finishEditing();

    /// The grid does all scrolling.
    void scrollTo(const QModelIndex&, ScrollHint) override {}

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent*) override {}
    void mouseReleaseEvent(QMouseEvent*) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    std::optional<Cell> destination(const QKeyEvent& event) const;
    void connectHeaders();
    void followDrag();

    Grid& m_grid;
    QTimer m_dragScroll;
    QPoint m_dragPoint;
    QPoint m_wheel;
};

} // namespace casement::ui
