#include "ui/viewer/tabletab.h"

#include "core/expr/compose.h"
#include "ui/columns/columnpanel.h"
#include "ui/filter/filterbar.h"
#include "ui/viewer/findbar.h"
#include "ui/viewer/problemspanel.h"
#include "ui/viewer/recordview.h"
#include "ui/viewer/sourcewatcher.h"
#include "ui/widgets/banner.h"
#include "ui/window/commands.h"

#include <QSplitter>

namespace casement::ui {

TableTab::TableTab(Session& session, Commands& commands, const EntryPtr& entry, const ViewSettings& settings,
                   QStringList& whereHistory)
    : m_document(new Document(session, entry, settings, this)), m_grid(new Grid(phrase("Table"))),
      m_filter(new FilterBar(*m_document, whereHistory)), m_find(new FindBar(*m_grid)),
      m_columns(new ColumnPanel(*m_document)), m_record(new RecordView(*m_grid)),
      m_problems(new ProblemsPanel(*m_document)), m_problemsBanner(new Banner)
{
    m_problemsBanner->addButton(phrase("Show"), [&commands] { commands.trigger("problems"); });
    m_problemsBanner->addButton(phrase("Reload with options…"),
                                [&commands] { commands.trigger("reloadWithOptions"); });
    m_problemsBanner->addCloseButton();
    auto* changedBanner = new Banner;
    changedBanner->addButton(phrase("Reload"), [&commands] { commands.trigger("reload"); });
    changedBanner->addCloseButton();
    connect(new SourceWatcher(*m_document), &SourceWatcher::changed, changedBanner, [=](const QString& file) {
        changedBanner->say(file.isEmpty() ? file : phrase("%1 has changed since it was loaded.", file),
                           Banner::News);
    });

    auto* rule = new QFrame;
    rule->setFixedHeight(1);
    rule->setBackgroundRole(QPalette::Mid);
    rule->setAutoFillBackground(true);
    QWidget* rows = split(Qt::Vertical, {m_grid, m_problems}, {500, 240}, 0);
    setLayout(stack({m_filter, m_problemsBanner, changedBanner, m_find, rule,
                     split(Qt::Horizontal, {m_columns, rows, m_record}, {280, 600, 320}, 1)},
                    0, 0));
    m_record->hide();
    m_problems->hide();
    setFocusProxy(m_grid);

    connect(m_filter, &FilterBar::builderWanted, this, [&commands] { commands.trigger("filter"); });
    connect(m_filter, &FilterBar::left, m_grid, qOverload<>(&QWidget::setFocus));
    connect(&m_columns->list(), &ColumnList::columnChosen, m_grid, &Grid::showColumn);
    connect(m_problems, &ProblemsPanel::rowChosen, this, &TableTab::reveal);
    connect(m_document, &Document::viewChanged, this, &TableTab::showView);
    connectGrid(commands);
    showView(false);
}

void TableTab::connectGrid(Commands& commands)
{
    m_grid->setFrameShape(QFrame::NoFrame);
    connect(m_grid, &Grid::pageTurned, m_document, &Document::wantRows);
    connect(m_document, &Document::pageChanged, this, [this] { m_grid->setKnown(m_document->shown()); });
    m_grid->setColumnLayout(m_document->layout());
    connect(m_grid, &Grid::layoutEdited, this, [this] { m_document->setLayout(m_grid->columnLayout()); });
    connect(m_document, &Document::layoutChanged, this, [this] {
        if (m_document->layout() != m_grid->columnLayout())
            m_grid->setColumnLayout(m_document->layout());
    });
    connect(m_grid, &Grid::headerClicked, this,
            [this](const QPoint&, bool shifted) { m_document->sortBy(currentColumn().name, shifted); });
    connect(m_grid, &Grid::headerMenuWanted, this, [&commands](const QPoint& point) {
        commands.popUp({"sortAscending",
                        "sortDescending",
                        "thenAscending",
                        "thenDescending",
                        "unsort",
                        {},
                        "filter",
                        "group",
                        "chart",
                        {},
                        "pin",
                        "hide",
                        "valueLabels",
                        {},
                        "editColumn",
                        "update",
                        "dropColumn"},
                       point);
    });
    connect(m_grid, &Grid::cellMenuWanted, this, [&commands](const QPoint& point) {
        commands.popUp(
            {"copy", "copyWithHeader", {}, "keepValue", "dropValue", {}, "editCell", "deleteRow", "record"},
            point);
    });
    connect(m_grid, &Grid::activated, m_record, &QWidget::show);
    connect(m_grid, &Grid::tooMuchToCopy, this, [this, &commands] {
        const int64_t cells = m_grid->selection().cellCount();
        confirm(this,
                cells == 0
                    ? phrase("Some of these rows are still on the server. Export the view to a file instead?")
                    : phrase("%1 cells are too many for the clipboard. Export the view to a file instead?",
                             grouped(cells)),
                phrase("Export…"), [&commands] { commands.trigger("export"); });
    });
    connect(&m_grid->model(), &PageModel::edited, this, &TableTab::editCell);
}

void TableTab::showView(bool moved)
{
    m_revealing.cancel();
    m_grid->model().setEditable(!m_document->entry().onServer);
    m_grid->setExcuse(m_document->rowCount() >= 0 ? QString()
                      : m_document->isCurrent()   ? phrase("The rows were not fetched. F5 tries again.")
                                                  : phrase("Waiting for the server…"));

    m_grid->setView(m_document->shown());
    m_grid->model().setSortKeys(m_document->sort());
    if (moved) {
        m_grid->scrollBy(-m_grid->view().rowCount(), 0);
        m_grid->placeCursor({0, m_grid->currentCell().column});
    }
    if (m_rowToReveal >= 0)
        reveal(std::exchange(m_rowToReveal, -1));

    const std::shared_ptr<const ImportReport>& report = m_document->entry().report;
    if (std::exchange(m_announced, report) != report)
        m_problemsBanner->say(report && report->problemCount > 0
                                  ? counted(report->problemCount, "%1 problem was found while reading.",
                                            "%1 problems were found while reading.")
                                  : QString());
}

void TableTab::reveal(int64_t sourceRow)
{
    m_revealing.start(
        {}, [view = m_document->view(), sourceRow](Progress&) { return view.rowOf(sourceRow); },
        [this, sourceRow](int64_t row) {
            if (row >= 0) {
                m_grid->moveTo({row + m_grid->pageRows() / 2, m_grid->currentCell().column});
                m_grid->moveTo({row, m_grid->currentCell().column});
                m_grid->selectRows(row, false);
            } else if (!m_document->where().isEmpty()) {
                m_rowToReveal = sourceRow;
                m_document->setWhere({});
            }
        });
}

void TableTab::editCell(int64_t sourceRow, int index, const QString& text)
{
    Session& session = m_document->session();
    const Column& column = m_document->table().column(index);
    const Result<Value> value = expr::typedValue(text, column.type);
    if (!value.ok() || !m_document->isCurrent()) {
        Q_EMIT session.failed(value.ok()
                                  ? phrase("The table was changing, so the cell was not. Please try again.")
                                  : messageOf(value.status()));
        return;
    }
    const QVariantMap assignment{{"var", column.name}, {"value", expr::quoteValue(*value, column.type)}};
    session.perform({"table.update",
                     {{"table", referenceTo(m_document->entry())},
                      {"row", qint64{sourceRow + 1}},
                      {"set", QVariantList{assignment}}}});
}

} // namespace casement::ui
