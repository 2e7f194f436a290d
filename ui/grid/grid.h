#pragma once

#include "core/query/range.h"
#include "core/query/search.h"
#include "ui/grid/columnlayout.h"
#include "ui/grid/pagemodel.h"
#include "ui/jobs/job.h"

#include <QFrame>

class QScrollBar;

namespace casement::ui {

class PageView;

/// Shows a view of any size. A Cell here is a row of the view and a place among the shown columns.
class Grid : public QFrame {
    Q_OBJECT

public:
    /// A report's columns have no types to show.
    enum Content { Data, Report };

    explicit Grid(const QString& name, Content content = Data);

    /// Stays as near as it can to where it was.
    void setView(const View& view) { setView(PartialView{view}); }
    void setView(const PartialView& shown);
    /// The same view with other rows at hand. Nothing moves.
    void setKnown(const PartialView& shown);
    /// Why it has no rows to show, where that is not for lack of them.
    void setExcuse(const QString& excuse);
    const QString& excuse() const { return m_excuse; }
    void setTable(const TablePtr& table) { setView(table ? View(table) : View()); }
    const View& view() const { return m_model->view(); }
    PageModel& model() const { return *m_model; }
    PageView& page() const { return *m_page; }

    void setColumnLayout(const ColumnLayout& layout);
    const ColumnLayout& columnLayout() const { return m_layout; }
    const std::vector<int>& shownColumns() const { return m_shown; }
    int pinnedCount() const { return m_pinned; }
    void moveColumn(int from, int to);

    Cell currentCell() const { return m_cursor; }
    /// The table's column that the cursor is in, or -1.
    int currentColumn() const { return m_shown.empty() ? -1 : m_shown[m_cursor.column]; }
    bool hasCell() const
    {
        return !m_shown.empty() && view().rowCount() > 0 && m_model->known().holds(m_cursor.row);
    }
    /// The cell at a place on the page.
    Cell cellAt(int row, int section) const;
    int pageRows() const;

    void placeCursor(Cell cell, bool extend = false);
    /// Places the cursor, and scrolls to it.
    void moveTo(Cell cell, bool extend = false);
    void showColumn(int tableColumn);
    void scrollBy(int64_t rows, int columns);

    void selectAll();
    void selectColumn();
    void selectRows(int64_t row, bool extend);
    bool isSelected(Cell cell) const;
    /// Empty unless all its rows are at hand.
    Range selection() const;
    void copy(bool withHeader);

    /// Edits the cell, or else tells of it. False if nobody listens.
    bool activate();

Q_SIGNALS:
    void cursorMoved();
    void layoutEdited();
    void activated();
    void headerClicked(const QPoint& below, bool shifted);
    void headerMenuWanted(const QPoint& point);
    void cellMenuWanted(const QPoint& point);
    void tooMuchToCopy();
    /// With the rows that are on screen.
    void pageTurned(qint64 first, qint64 end);

private:
    int widthOf(int place) const;
    /// The first scrolling column with which `last` is still whole on screen.
    int firstColumnShowing(int last) const;
    Cell clamped(Cell cell) const;
    void select(Cell anchor, Cell corner);
    void resizeColumn(int section, int width);
    void turnPage();
    void syncScrollBars(int64_t lastTop, int lastLeft);
    void markCursor();

    PageModel* m_model;
    PageView* m_page;
    QScrollBar* m_down;
    QScrollBar* m_across;
    ColumnLayout m_layout;
    std::vector<int> m_shown;
    int m_pinned = 0;
    /// The first row and the first scrolling column on screen.
    Cell m_top;
    Cell m_cursor;
    /// Opposite corners of the selection.
    Cell m_anchor;
    Cell m_corner;
    bool m_turning = false;
    QString m_excuse;
    Job m_copying;
};

} // namespace casement::ui
