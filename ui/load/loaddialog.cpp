#include "ui/load/loaddialog.h"

#include "core/actions/filesource.h"
#include "core/actions/location.h"
#include "core/base/memory.h"
#include "core/catalog/filenames.h"
#include "ui/filter/wherebox.h"
#include "ui/grid/grid.h"
#include "ui/grid/gridheader.h"
#include "ui/grid/pageview.h"
#include "ui/load/columnmenu.h"
#include "ui/load/estimate.h"
#include "ui/load/loadrequest.h"
#include "ui/load/memberlist.h"
#include "ui/load/optionsform.h"
#include "ui/theme/theme.h"

#include <QPlainTextEdit>
#include <QSplitter>
#include <QTabWidget>

namespace casement::ui {
LoadDialog::LoadDialog(Session& session, const TableSource& source, QWidget* parent)
    : FormDialog(phrase("Load %1", titleOf(source.files)), phrase("Load"), parent), m_session(session),
      m_source(source), m_options(new OptionsForm(*this, source.importOptions, OptionsForm::RareFolded)),
      m_members(new MemberList(*m_options)), m_grid(new Grid(phrase("Preview"))),
      m_raw(named(new QPlainTextEdit, phrase("Raw text"))),
      m_each(new QCheckBox(phrase("A table for each file"))),
      m_where(addField(phrase("WHERE"), new WhereBox(source.where))),
      m_inPlace(addFlag(phrase("Open in place: leave the rows on the server, which then does the work"),
                        source.inPlace)),
      m_destination(*this, session, tableNameFor(source.files.front()))
{
    m_where->setPlaceholderText(phrase("Load only the rows that meet a condition"));
    m_raw->setReadOnly(true);
    m_raw->setFont(codeFont());
    m_raw->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_members->layout()->addWidget(m_each);
    auto* pages = new QTabWidget;
    pages->setDocumentMode(true);
    pages->addTab(m_grid, phrase("&Table"));
    pages->addTab(m_raw, phrase("&Raw text"));
    QSplitter* top = split(Qt::Horizontal, {m_members, pages}, {260, 760}, 1);
    m_members->layout()->setContentsMargins(0, 0, 8, 0);
    body()->insertWidget(0, m_options);
    body()->insertWidget(0, top, 1);
    resize(1040, 700);
    const bool isTable = session.holdsTables(source.files);
    form()->setRowVisible(m_inPlace, isTable);
    m_options->setVisible(!isTable);
    pages->tabBar()->setVisible(!isTable);
    m_mayProposeInPlace = isTable && source.caslib.isEmpty();
    if (splitAddress(source.files.front()))
        m_grid->setExcuse(phrase("Waiting for the server…"));
    m_grid->setFocus();

    const auto showMenu = [this](const QPoint& point) {
        if (m_grid->currentColumn() >= 0 && !m_inPlace->isChecked())
            showColumnMenu(m_grid->view().table()->column(m_grid->currentColumn()), *m_options, point);
    };
    connect(m_grid, &Grid::headerClicked, this, showMenu);
    connect(m_grid, &Grid::headerMenuWanted, this, showMenu);
    connect(m_grid, &Grid::cellMenuWanted, this, showMenu);
    watch(m_each);
    connect(m_each, &QCheckBox::toggled, &m_destination.nameField(), &QWidget::setDisabled);
    onChange([this] { preview(); });
    onAccept([this] { load(); });
}

LoadDialog::LoadDialog(Session& session, const TableEntry& entry, QWidget* parent)
    : LoadDialog(session, entry.source, parent)
{
    m_destination.takeOver(entry);
}

TableSource LoadDialog::source() const
{
    TableSource source = m_source;
    source.importOptions = m_options->options();
    source.where = m_where->text();
    source.inPlace = m_inPlace->isChecked();
    return source;
}

void LoadDialog::preview()
{
    if (m_members->isNoneTicked()) {
        m_previewing.cancel();
        m_grid->setTable(nullptr);
        setSummary(phrase("Tick a file to load."));
        return;
    }
    TableSource shown = source();
    if (m_each->isChecked())
        shown.importOptions["members"] = m_members->checkedTexts().value(0);
    const auto work = [catalog = m_session.catalog(), shown](Progress& progress) {
        const Location place = Location::of(shown.files, *catalog->state());
        const CatalogState state = place.within(*catalog->state());
        const Result<Call> call = prepare(loadAction(shown, place), *catalog, progress);
        Preview preview{call.ok() ? actions::previewSource(state, call->arguments, progress) : call.status(),
                        {},
                        cacheRoom()};
        if (call.ok())
            preview.members = preview.import.ok() ? preview.import->report->members
                                                  : actions::membersOf(state, call->arguments, progress);
        return preview;
    };
    m_previewing.start({}, work, [this](const Preview& preview) { showPreview(preview); });
}

void LoadDialog::showPreview(const Preview& preview)
{
    m_grid->setExcuse({});
    m_members->showMembers(preview.members);
    m_where->markError(preview.import.status());
    m_grid->setEnabled(preview.import.ok());
    if (!preview.import.ok()) {
        message().say(preview.import.status());
        setSummary({});
        return;
    }
    const auto& [table, report] = *preview.import;
    m_grid->page().header(Qt::Horizontal).setHasMenus(!m_inPlace->isChecked());
    m_grid->setTable(table);
    m_raw->setPlainText(report->rawText);
    m_where->setColumns(table->columnNames());
    m_options->showDetected(*report);
    message().say(actions::loadNotes(*report).join(u' '));
    if (m_session.holdsTables(m_source.files)) {
        showSizeOfTable(preview);
        return;
    }
    setSummary(m_each->isChecked()
                   ? phrase("%1. The first is shown.",
                            counted(m_members->checkedTexts().size(), "%1 table", "%1 tables"))
                   : estimate(*preview.import, preview.cacheRoom));
}

void LoadDialog::showSizeOfTable(const Preview& preview)
{
    constexpr int64_t manyRows = 2'000'000;
    const ImportReport& report = *preview.import->report;
    if (std::exchange(m_mayProposeInPlace, false) && report.estimatedRows >= manyRows) {
        const QSignalBlocker unchanged(m_inPlace);
        m_inPlace->setChecked(true);
        m_grid->page().header(Qt::Horizontal).setHasMenus(false);
    }
    setSummary(
        report.estimatedRows < report.rowsLoaded
            ? phrase("%1 shown. The server has no estimate for the whole table.",
                     counted(report.rowsLoaded, "%1 row is", "%1 rows are"))
        : m_where->text().trimmed().isEmpty() && !m_inPlace->isChecked()
            ? estimate(*preview.import, preview.cacheRoom)
            : phrase("The whole table has about %1.", counted(report.estimatedRows, "%1 row", "%1 rows")));
}

void LoadDialog::load()
{
    if (m_members->isNoneTicked())
        return;
    m_previewing.cancel();
    QVariantMap casOut = m_destination.casOut();
    std::vector<LoadTarget> targets;
    QStringList names;
    for (const QString& member : m_each->isChecked() ? m_members->checkedTexts() : QStringList{QString()}) {
        if (!member.isEmpty())
            casOut["name"] = names.emplace_back(
                m_session.state().freeTableName(casOut["caslib"].toString(), tableNameFor(member), names));
        targets.push_back({casOut, member});
    }
    submit(m_session, loadRequest(source(), targets), m_session.showing());
}

} // namespace casement::ui
