#include "ui/grid/pageview.h"

#include "ui/grid/celldelegate.h"
#include "ui/grid/grid.h"
#include "ui/grid/gridheader.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>

namespace casement::ui {
namespace {

bool isShifted()
{
    return QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
}

} // namespace

PageView::PageView(Grid& grid) : m_grid(grid)
{
    setHorizontalHeader(new GridHeader(Qt::Horizontal, this));
    setVerticalHeader(new GridHeader(Qt::Vertical, this));
    setItemDelegate(new CellDelegate(grid));
    setFont(tabularFont(font()));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setCornerButtonEnabled(false);
    setSelectionMode(NoSelection);
    setEditTriggers(NoEditTriggers);
    setAutoScroll(false);
    setTabKeyNavigation(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setStyleSheet("QTableCornerButton::section { background: palette(window); border: none; border-right: "
                  "1px solid palette(mid); border-bottom: 1px solid palette(mid); }");
    connectHeaders();
    m_dragScroll.setInterval(40);
    connect(&m_dragScroll, &QTimer::timeout, this, &PageView::followDrag);
}

GridHeader& PageView::header(Qt::Orientation orientation) const
{
    return *static_cast<GridHeader*>(orientation == Qt::Horizontal ? horizontalHeader() : verticalHeader());
}

void PageView::connectHeaders()
{
    QHeaderView* top = horizontalHeader();
    const auto enterColumn = [this](int section) {
        m_grid.placeCursor({m_grid.currentCell().row, m_grid.cellAt(0, section).column});
    };
    connect(top, &QHeaderView::sectionClicked, this, [=, this](int section) {
        const QPoint below = top->mapToGlobal(QPoint(top->sectionViewportPosition(section), top->height()));
        enterColumn(section);
        if (QApplication::keyboardModifiers().testFlag(Qt::ControlModifier))
            m_grid.selectColumn();
        else
            Q_EMIT m_grid.headerClicked(below, isShifted());
    });
    top->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(top, &QWidget::customContextMenuRequested, this, [=, this](const QPoint& point) {
        if (const int section = top->logicalIndexAt(point); section >= 0) {
            enterColumn(section);
            Q_EMIT m_grid.headerMenuWanted(top->mapToGlobal(point));
        }
    });
    connect(top, &QHeaderView::sectionMoved, this, [=, this](int, int from, int to) {
        const QSignalBlocker blocker(top);
        top->moveSection(to, from);
        m_grid.moveColumn(m_grid.cellAt(0, from).column, m_grid.cellAt(0, to).column);
    });
    connect(verticalHeader(), &QHeaderView::sectionPressed, this,
            [this](int section) { m_grid.selectRows(m_grid.cellAt(section, 0).row, isShifted()); });
    connect(verticalHeader(), &QHeaderView::sectionEntered, this,
            [this](int section) { m_grid.selectRows(m_grid.cellAt(section, 0).row, true); });
}

void PageView::finishEditing()
{
    if (QWidget* editor = state() == EditingState ? indexWidget(currentIndex()) : nullptr) {
        commitData(editor);
        closeEditor(editor, QAbstractItemDelegate::NoHint);
    }
}

std::optional<Cell> PageView::destination(const QKeyEvent& event) const
{
    const auto [row, column] = m_grid.currentCell();
    const bool far = event.modifiers().testFlag(Qt::ControlModifier);
    switch (event.key()) {
    case Qt::Key_Up: return Cell{far ? 0 : row - 1, column};
    case Qt::Key_Down: return Cell{far ? INT64_MAX : row + 1, column};
    case Qt::Key_Left: return Cell{row, far ? 0 : column - 1};
    case Qt::Key_Right: return Cell{row, far ? INT_MAX : column + 1};
    case Qt::Key_PageUp: return Cell{row - m_grid.pageRows(), column};
    case Qt::Key_PageDown: return Cell{row + m_grid.pageRows(), column};
    case Qt::Key_Home: return Cell{far ? 0 : row, 0};
    case Qt::Key_End: return Cell{far ? INT64_MAX : row, INT_MAX};
    default: return std::nullopt;
    }
}

/// The window's commands of these keys are for its main grid, and this may be another.
bool PageView::event(QEvent* event)
{
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    if (!key || !(key->matches(QKeySequence::Copy) || key->matches(QKeySequence::SelectAll)))
        return QTableView::event(event);
    event->accept();
    return true;
}

void PageView::keyPressEvent(QKeyEvent* event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (const std::optional<Cell> cell = destination(*event))
        m_grid.moveTo(*cell, event->modifiers().testFlag(Qt::ShiftModifier));
    else if (event->matches(QKeySequence::SelectAll))
        m_grid.selectAll();
    else if (event->matches(QKeySequence::Copy))
        m_grid.copy(false);
    else if (event->key() == Qt::Key_Space && event->modifiers() == Qt::ControlModifier)
        m_grid.selectColumn();
    else if (event->key() == Qt::Key_Space && event->modifiers() == Qt::ShiftModifier)
        m_grid.selectRows(m_grid.currentCell().row, false);
    else if (!isEnter || state() == EditingState || !m_grid.activate())
        event->ignore();
}

void PageView::mousePressEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->pos());
    if (!index.isValid())
        return;
    const Cell cell = m_grid.cellAt(index.row(), index.column());
    if (event->button() == Qt::LeftButton || !m_grid.isSelected(cell))
        m_grid.placeCursor(cell, event->modifiers().testFlag(Qt::ShiftModifier));
}

void PageView::followDrag()
{
    const QRect area = viewport()->rect();
    const int row = m_dragPoint.y() < 0 ? -1 : m_dragPoint.y() / verticalHeader()->defaultSectionSize();
    const int section = columnAt(std::clamp(m_dragPoint.x(), 0, area.right()));
    Cell cell = m_grid.cellAt(row, section < 0 ? model()->columnCount() - 1 : section);
    cell.column -= m_dragPoint.x() < 0 ? 1 : 0;
    if (area.contains(m_dragPoint)) {
        m_dragScroll.stop();
        m_grid.placeCursor(cell, true);
    } else {
        m_dragScroll.start();
        m_grid.moveTo(cell, true);
    }
}

void PageView::mouseReleaseEvent(QMouseEvent*)
{
    m_dragScroll.stop();
}

void PageView::mouseDoubleClickEvent(QMouseEvent* event)
{
    mousePressEvent(event);
    if (event->button() == Qt::LeftButton && indexAt(event->pos()).isValid())
        m_grid.activate();
}

void PageView::wheelEvent(QWheelEvent* event)
{
    m_wheel += event->modifiers().testFlag(Qt::ShiftModifier) ? event->angleDelta().transposed()
                                                              : event->angleDelta();
    const int rowStep = QWheelEvent::DefaultDeltasPerStep / std::max(1, QApplication::wheelScrollLines());
    const int rows = m_wheel.y() / std::max(1, rowStep);
    const int columns = m_wheel.x() / QWheelEvent::DefaultDeltasPerStep;
    m_wheel -= QPoint(columns * QWheelEvent::DefaultDeltasPerStep, rows * rowStep);
    m_grid.scrollBy(-rows, -columns);
}

void PageView::contextMenuEvent(QContextMenuEvent* event)
{
    const bool byMouse = event->reason() == QContextMenuEvent::Mouse;
    Q_EMIT m_grid.cellMenuWanted(byMouse ? event->globalPos()
                                         : viewport()->mapToGlobal(visualRect(currentIndex()).bottomLeft()));
}

void PageView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (m_grid.excuse().isEmpty() &&
        (!m_grid.view().table() || (model()->rowCount() > 0 && model()->columnCount() > 0)))
        return;
    QPainter painter(viewport());
    painter.setPen(dimText(palette()));
    painter.drawText(viewport()->rect(), Qt::AlignCenter,
                     !m_grid.excuse().isEmpty()    ? m_grid.excuse()
                     : model()->columnCount() == 0 ? phrase("All columns are hidden.")
                                                   : phrase("No rows."));
}

bool PageView::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Resize)
        m_grid.scrollBy(0, 0);
    if (event->type() == QEvent::MouseMove && static_cast<QMouseEvent*>(event)->buttons() == Qt::LeftButton &&
        state() != EditingState && model()->columnCount() > 0) {
        m_dragPoint = static_cast<QMouseEvent*>(event)->pos();
        if (!m_dragScroll.isActive())
            followDrag();
    }
    // A tip is only for what the cell cannot show whole.
    if (event->type() == QEvent::ToolTip) {
        const QModelIndex index = indexAt(static_cast<QHelpEvent*>(event)->pos());
        if (fontMetrics().horizontalAdvance(index.data().toString()) + 2 * cellMargin <=
            columnWidth(index.column()))
            return true;
    }
    return QTableView::viewportEvent(event);
}

} // namespace casement::ui
