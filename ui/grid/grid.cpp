#include "ui/grid/grid.h"

#include "core/base/limits.h"
#include "ui/grid/gridheader.h"
#include "ui/grid/pageview.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QGridLayout>
#include <QMetaMethod>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <ranges>

namespace casement::ui {
namespace {

/// Past this many rows, one step of the scroll bar is several.
constexpr int64_t mostScrollSteps = 1 << 30;

int64_t rowsPerStep(int64_t rows)
{
    return rows / mostScrollSteps + 1;
}

} // namespace

Grid::Grid(const QString& name, Content content)
    : m_model(new PageModel(this)), m_page(new PageView(*this)), m_down(new QScrollBar(Qt::Vertical)),
      m_across(new QScrollBar(Qt::Horizontal))
{
    setAccessibleName(name);
    m_page->setAccessibleName(name);
    m_page->setModel(m_model);
    if (content == Report)
        m_page->header(Qt::Horizontal).hideTypes();
    setFocusProxy(m_page);
    setFrameShape(StyledPanel);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_page, 0, 0);
    layout->addWidget(m_down, 0, 1);
    layout->addWidget(m_across, 1, 0);

    connect(m_down, &QScrollBar::valueChanged, this,
            [this](int value) { scrollBy(value * rowsPerStep(view().rowCount()) - m_top.row, 0); });
    connect(m_across, &QScrollBar::valueChanged, this,
            [this](int value) { scrollBy(0, value - m_top.column); });
    const QHeaderView* header = m_page->horizontalHeader();
    connect(header, &QHeaderView::sectionResized, this,
            [this](int section, int, int width) { resizeColumn(section, width); });
    disconnect(header, &QHeaderView::sectionHandleDoubleClicked, m_page, nullptr);
    connect(header, &QHeaderView::sectionHandleDoubleClicked, this,
            [this](int section) { resizeColumn(section, 0); });
    turnPage();
}

void Grid::setView(const PartialView& shown)
{
    const View& view = shown.view;
    {
        const QScopedValueRollback turning(m_turning, true);
        m_shown.clear();
        m_model->setView(shown);
        const Table noTable({}, {});
        const Table& table = view.table() ? *view.table() : noTable;
        m_page->header(Qt::Horizontal)
            .setHasLabels(std::ranges::any_of(table.columns(),
                                              [](const Column& column) { return !column.label.isEmpty(); }));
        m_page->header(Qt::Vertical)
            .setHasImages(std::ranges::any_of(std::views::iota(0, table.columnCount()),
                                              [&](int column) { return m_model->hasImages(column); }));
        const QString widest = grouped(std::max<int64_t>(100, table.rowCount()));
        m_page->verticalHeader()->setFixedWidth(
            QFontMetrics(tabularFont(smallFont(font()))).horizontalAdvance(widest) + 2 * cellMargin + 2);
    }
    setColumnLayout(m_layout);
}

void Grid::setKnown(const PartialView& shown)
{
    m_model->setKnown(shown);
    turnPage();
    Q_EMIT cursorMoved();
}

void Grid::setExcuse(const QString& excuse)
{
    m_excuse = excuse;
    m_page->viewport()->update();
}

void Grid::setColumnLayout(const ColumnLayout& layout)
{
    m_page->finishEditing();
    const int current = currentColumn();
    m_layout = layout;
    m_shown = view().table() ? layout.shown(*view().table()) : std::vector<int>();
    m_pinned = static_cast<int>(std::ranges::count_if(
        m_shown, [&](int column) { return layout.pinned.contains(view().table()->column(column).name); }));
    if (const auto same = std::ranges::find(m_shown, current); same != m_shown.end())
        m_cursor.column = static_cast<int>(same - m_shown.begin());
    m_anchor = m_corner = m_cursor = clamped(m_cursor);
    turnPage();
    Q_EMIT cursorMoved();
}

void Grid::moveColumn(int from, int to)
{
    if (to < 0 || to >= std::ssize(m_shown))
        return;
    ColumnLayout layout = m_layout;
    layout.move(*view().table(), m_shown[from], m_shown[to]);
    setColumnLayout(layout);
    Q_EMIT layoutEdited();
}

/// A width of 0 fits the column to its content.
void Grid::resizeColumn(int section, int width)
{
    if (m_turning)
        return;
    m_layout.widths[view().table()->column(m_shown[cellAt(0, section).column]).name] = width;
    turnPage();
    Q_EMIT layoutEdited();
}

int Grid::widthOf(int place) const
{
    const Column& column = view().table()->column(m_shown[place]);
    if (const int chosen = m_layout.widths.value(column.name); chosen > 0)
        return chosen;
    const QFontMetrics metrics = m_page->fontMetrics();
    const int em = metrics.height();
    const int cells =
        metrics.horizontalAdvance(m_model->cellText(m_shown[place]).longestSampled()) * 21 / 20 +
        (m_model->hasImages(m_shown[place]) ? Thumbnails::size.width() + cellMargin : 0);
    const int header = std::max(metrics.horizontalAdvance(column.name.left(60)) * 6 / 5,
                                std::min(metrics.horizontalAdvance(column.label.left(60)), 10 * em));
    const int widest = (m_layout.widths.contains(column.name) ? 60 : 26) * em;
    return std::clamp(std::max(cells, header),
                      metrics.horizontalAdvance(typeName(column.type) +
                                                (column.valueLabels.isEmpty() ? "000" : "00000000")),
                      widest) +
           2 * cellMargin + 2;
}

Cell Grid::cellAt(int row, int section) const
{
    return {m_top.row + row, section < m_pinned ? section : m_top.column + section - m_pinned};
}

int Grid::pageRows() const
{
    return std::max(1, m_page->viewport()->height() / m_page->verticalHeader()->defaultSectionSize());
}

int Grid::firstColumnShowing(int last) const
{
    if (last < m_pinned)
        return m_pinned;
    int room = m_page->viewport()->width() - widthOf(last);
    for (int place = 0; place < m_pinned && room > 0; ++place)
        room -= widthOf(place);
    int first = last;
    while (first > m_pinned && widthOf(first - 1) <= room)
        room -= widthOf(--first);
    return first;
}

Cell Grid::clamped(Cell cell) const
{
    return {std::clamp<int64_t>(cell.row, 0, std::max<int64_t>(0, view().rowCount() - 1)),
            std::clamp(cell.column, 0, std::max(0, static_cast<int>(m_shown.size()) - 1))};
}

void Grid::placeCursor(Cell cell, bool extend)
{
    m_page->finishEditing();
    m_cursor = clamped(cell);
    select(extend ? m_anchor : m_cursor, m_cursor);
}

void Grid::moveTo(Cell cell, bool extend)
{
    cell = clamped(cell);
    const int64_t top = std::clamp(m_top.row, cell.row - pageRows() + 1, cell.row);
    const int left = cell.column < m_pinned || m_shown.empty()
                         ? m_top.column
                         : std::clamp(m_top.column, firstColumnShowing(cell.column), cell.column);
    scrollBy(top - m_top.row, left - m_top.column);
    placeCursor(cell, extend);
}

void Grid::showColumn(int tableColumn)
{
    if (const auto place = std::ranges::find(m_shown, tableColumn); place != m_shown.end())
        moveTo({std::clamp(m_cursor.row, m_top.row, m_top.row + pageRows() - 1),
                static_cast<int>(place - m_shown.begin())});
}

void Grid::scrollBy(int64_t rows, int columns)
{
    if (m_turning)
        return;
    m_page->finishEditing();
    m_top.row += rows;
    m_top.column += columns;
    turnPage();
}

void Grid::turnPage()
{
    const QScopedValueRollback turning(m_turning, true);
    const int count = static_cast<int>(m_shown.size());
    const int64_t lastTop = std::max<int64_t>(0, view().rowCount() - pageRows());
    const int lastLeft = firstColumnShowing(count - 1);
    m_top = {std::clamp<int64_t>(m_top.row, 0, lastTop), std::clamp(m_top.column, m_pinned, lastLeft)};

    std::vector<int> columns;
    std::vector<int> widths;
    for (int room = m_page->viewport()->width(); room > 0; room -= widths.back()) {
        const int place = cellAt(0, static_cast<int>(columns.size())).column;
        if (place >= count)
            break;
        columns.push_back(m_shown[place]);
        widths.push_back(widthOf(place));
    }
    m_model->slide(m_top.row,
                   static_cast<int>(std::min<int64_t>(pageRows() + 1, view().rowCount() - m_top.row)),
                   std::move(columns));
    for (int section = 0; section < std::ssize(widths); ++section)
        m_page->setColumnWidth(section, widths[section]);
    syncScrollBars(lastTop, lastLeft);
    markCursor();
    Q_EMIT pageTurned(m_top.row, m_top.row + m_model->rowCount());
}

void Grid::syncScrollBars(int64_t lastTop, int lastLeft)
{
    const int64_t step = rowsPerStep(view().rowCount());
    m_down->setRange(0, static_cast<int>((lastTop + step - 1) / step));
    m_down->setPageStep(pageRows());
    m_down->setValue(static_cast<int>((m_top.row + step - 1) / step));
    m_across->setRange(m_pinned, lastLeft);
    m_across->setPageStep(std::max(1, m_model->columnCount() - m_pinned - 1));
    m_across->setValue(m_top.column);
    m_down->setEnabled(lastTop > 0);
    m_across->setEnabled(lastLeft > m_pinned);
}

/// Qt's current index is what editors and screen readers follow.
void Grid::markCursor()
{
    const int64_t row = m_cursor.row - m_top.row;
    const int pageRow = row >= 0 && row < m_model->rowCount() ? static_cast<int>(row) : -1;
    const int section = m_cursor.column < m_pinned       ? m_cursor.column
                        : m_cursor.column < m_top.column ? -1
                                                         : m_cursor.column - m_top.column + m_pinned;
    m_page->setCurrentIndex(m_model->index(pageRow, section));
    m_page->header(Qt::Vertical).setCurrent(pageRow);
    m_page->header(Qt::Horizontal).setCurrent(section);
    m_page->viewport()->update();
}

void Grid::select(Cell anchor, Cell corner)
{
    m_anchor = clamped(anchor);
    m_corner = clamped(corner);
    markCursor();
    Q_EMIT cursorMoved();
}

void Grid::selectAll()
{
    select({}, {INT64_MAX, INT_MAX});
}

void Grid::selectColumn()
{
    select({0, m_cursor.column}, {INT64_MAX, m_cursor.column});
}

void Grid::selectRows(int64_t row, bool extend)
{
    m_page->finishEditing();
    m_cursor.row = row;
    select({extend ? m_anchor.row : row, 0}, {row, INT_MAX});
}

bool Grid::isSelected(Cell cell) const
{
    const auto between = [](int64_t value, int64_t a, int64_t b) {
        return std::min(a, b) <= value && value <= std::max(a, b);
    };
    return between(cell.row, m_anchor.row, m_corner.row) &&
           between(cell.column, m_anchor.column, m_corner.column);
}

Range Grid::selection() const
{
    const auto [top, bottom] = std::minmax(m_anchor.row, m_corner.row);
    if (!hasCell() || !m_model->known().holds({top, bottom + 1}))
        return {};
    const auto [left, right] = std::minmax(m_anchor.column, m_corner.column);
    return {view().slice(top, bottom - top + 1), {m_shown.begin() + left, m_shown.begin() + right + 1}};
}

void Grid::copy(bool withHeader)
{
    const Range range = selection();
    if (range.cellCount() > limits::copiedCells || (hasCell() && range.cellCount() == 0))
        Q_EMIT tooMuchToCopy();
    else if (range.cellCount() > 0)
        m_copying.start(
            phrase("Copying"), [=](Progress& progress) { return spellRange(range, withHeader, progress); },
            [](const Result<RangeText>& text) {
                if (!text.ok())
                    return;
                auto* data = new QMimeData;
                data->setText(text->tabbed);
                data->setHtml(text->html);
                QApplication::clipboard()->setMimeData(data);
            });
}

bool Grid::activate()
{
    if (!hasCell())
        return false;
    moveTo(m_cursor);
    if (m_page->currentIndex().flags().testFlag(Qt::ItemIsEditable)) {
        m_page->edit(m_page->currentIndex());
        return true;
    }
    Q_EMIT activated();
    return isSignalConnected(QMetaMethod::fromSignal(&Grid::activated));
}

} // namespace casement::ui
