#include "ui/viewer/recordview.h"

#include "ui/grid/pageview.h"
#include "ui/viewer/contentview.h"
#include "ui/widgets/widgets.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSplitter>

namespace casement::ui {
namespace {

Result<TablePtr> fieldsOf(const View& view, int64_t row, const std::vector<int>& columns)
{
    std::vector<std::vector<Value>> fields;
    for (const int index : columns) {
        const Column& column = view.table()->column(index);
        fields.push_back(
            {textValue(column.name), textValue(CellText(view.slice(row, 1), index, true).at(view, row))});
    }
    return Table::fromRows({{phrase("Column")}, {phrase("Value")}}, fields);
}

} // namespace

RecordView::RecordView(Grid& source)
    : m_source(source), m_title(plainLabel()), m_fields(new Grid(phrase("Record"))),
      m_content(new ContentView)
{
    m_fields->setFrameShape(QFrame::NoFrame);
    m_fields->page().horizontalHeader()->hide();
    m_fields->page().verticalHeader()->hide();
    setLayout(
        stack({row({m_title, 1, iconButton("close", phrase("Close the record view"), [this] { hide(); })}, 6),
               split(Qt::Vertical, {m_fields, m_content}, {360, 220}, 0)},
              0, 0));
    setFocusProxy(m_fields);
    connect(&source, &Grid::cursorMoved, this, &RecordView::follow);
    connect(m_fields, &Grid::cursorMoved, this, [this] {
        if (!m_following && m_fields->currentCell().row != m_source.currentCell().column)
            m_source.moveTo({m_source.currentCell().row, static_cast<int>(m_fields->currentCell().row)});
    });
}

void RecordView::follow()
{
    if (!isVisible())
        return;
    const View& view = m_source.view();
    const Cell cell = m_source.currentCell();
    m_title->setText(m_source.hasCell() ? phrase("Row %1", grouped(view.sourceRow(cell.row) + 1))
                                        : phrase("No row"));
    m_content->showCell(m_source.hasCell() ? view.table() : nullptr,
                        m_source.hasCell() ? view.sourceRow(cell.row) : 0, m_source.currentColumn());
    m_reading.start(
        {},
        [view, cell, columns = m_source.hasCell() ? m_source.shownColumns() : std::vector<int>()](Progress&) {
            return fieldsOf(view, cell.row, columns);
        },
        [this, cell](const Result<TablePtr>& fields) {
            const QScopedValueRollback following(m_following, true);
            m_fields->setTable(fields.ValueOr(nullptr));
            m_fields->moveTo({cell.column, m_fields->currentCell().column});
        });
}

} // namespace casement::ui
