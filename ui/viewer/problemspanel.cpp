#include "ui/viewer/problemspanel.h"

#include "core/formats/save.h"
#include "ui/files/filedialogs.h"
#include "ui/widgets/widgets.h"

namespace casement::ui {

ProblemsPanel::ProblemsPanel(Document& document)
    : m_document(document), m_account(noteLabel()), m_grid(new Grid(phrase("Problems"), Grid::Report))
{
    m_grid->setFrameShape(QFrame::NoFrame);
    QBoxLayout* heading = row({m_account, flatButton(phrase("Save problems…"), [this] { save(); }),
                               iconButton("close", phrase("Close the problems"), [this] { hide(); })},
                              6);
    heading->setStretch(0, 1);
    setLayout(stack({heading, m_grid}, 0, 0));
    setFocusProxy(m_grid);
    connect(&document, &Document::viewChanged, this, &ProblemsPanel::refresh);
    const auto choose = [this] {
        if (const int64_t row = m_grid->hasCell() ? m_report->problems[m_grid->currentCell().row].row : -1;
            row >= 0)
            Q_EMIT rowChosen(row);
    };
    connect(m_grid, &Grid::activated, this, choose);
    connect(m_grid, &Grid::cursorMoved, this, [=, this] {
        if (m_grid->hasFocus())
            choose();
    });
}

void ProblemsPanel::refresh()
{
    if (!isVisible() || (m_report && m_report == m_document.entry().report))
        return;
    m_grid->setTable(nullptr);
    m_report = m_document.entry().report;
    m_listing.cancel();
    if (!m_report) {
        m_account->setText(phrase("This table was not read from a file in this session."));
        return;
    }
    const bool cut = std::ssize(m_report->problems) < m_report->problemCount;
    m_account->setText(m_report->account() + (cut ? ". " + phrase("The first %1 problems are listed.",
                                                                  grouped(std::ssize(m_report->problems)))
                                                  : QString()));
    m_listing.start(
        {}, [report = m_report](Progress&) { return report->problemTable(); },
        [this](const Result<TablePtr>& table) {
            const QSignalBlocker blocker(m_grid);
            m_grid->setTable(table.ValueOr(nullptr));
        });
}

void ProblemsPanel::save()
{
    const TablePtr table = m_grid->view().table();
    if (!table)
        return;
    askWhereToSave(this, phrase("Save problems"), m_document.entry().name + "_problems", tableFileTypes(),
                   [=, this](const QString& path) {
                       m_saving.start(
                           phrase("Saving problems"),
                           [=](Progress& progress) { return saveFile(*table, path, progress); },
                           [=, this](const Status& status) {
                               if (status.ok())
                                   Q_EMIT m_document.session().noted(
                                       {phrase("Saved the problems to %1.", path)});
                               else
                                   Q_EMIT m_document.session().failed(messageOf(status));
                           });
                   });
}

} // namespace casement::ui
