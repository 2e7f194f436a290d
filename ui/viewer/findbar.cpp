#include "ui/viewer/findbar.h"

#include "ui/widgets/widgets.h"

namespace casement::ui {

FindBar::FindBar(Grid& grid)
    : m_grid(grid), m_text(searchBox(phrase("Find in all cells"))), m_result(plainLabel())
{
    const auto close = [this] {
        m_finding.cancel();
        hide();
        m_grid.setFocus();
    };
    const auto next = [this] { find(Direction::Forwards); };
    const auto previous = [this] { find(Direction::Backwards); };
    m_text->setMinimumWidth(280);
    setLayout(row({m_text, iconButton("up", phrase("Find previous"), previous),
                   iconButton("down", phrase("Find next"), next), m_result, 1,
                   iconButton("close", phrase("Close Find"), close)},
                  6));
    onKeys(this, {Qt::Key_Return, Qt::Key_Enter}, next);
    onKeys(this, {Qt::SHIFT | Qt::Key_Return}, previous);
    onKeys(this, {Qt::Key_Escape}, close);
    connect(m_text, &QLineEdit::textChanged, m_result, &QLabel::clear);
    // A place in the old rows would mean nothing in the new.
    connect(&grid.model(), &PageModel::modelReset, this, [this] { m_finding.cancel(); });
    connect(&grid, &Grid::cursorMoved, this, [this] { m_finding.cancel(); });
    hide();
}

void FindBar::begin()
{
    show();
    m_text->setFocus();
    m_text->selectAll();
}

void FindBar::find(Direction direction)
{
    if (m_text->text().isEmpty() || !m_grid.hasCell()) {
        begin();
        return;
    }
    const auto work = [view = m_grid.view(), columns = m_grid.shownColumns(), text = m_text->text(),
                       start = m_grid.currentCell(), direction](Progress& progress) {
        return findCell(view.select(columns), text, start, direction, progress);
    };
    m_finding.start(phrase("Finding"), work, [this](const Result<std::optional<Cell>>& found) {
        const std::optional<Cell> cell = found.ValueOr(std::nullopt);
        if (cell)
            m_grid.moveTo(*cell);
        m_result->setText(cell         ? phrase("Row %1", grouped(m_grid.view().sourceRow(cell->row) + 1))
                          : found.ok() ? phrase("Not found")
                                       : QString());
    });
}

} // namespace casement::ui
