#include "ui/files/filebrowser.h"

#include "ui/caslibs/signindialog.h"
#include "ui/widgets/widgets.h"

#include <QHeaderView>
#include <QPushButton>
#include <QTreeView>

namespace casement::ui {

FileBrowser::FileBrowser(Session& session)
    : m_model(new FileModel(this)), m_view(named(new QTreeView, phrase("Files"))), m_title(plainLabel()),
      m_note(noteLabel()), m_search(searchBox(phrase("Search files"))),
      m_up(iconButton("up", phrase("Up one folder"),
                      [this] { browse(m_caslib, m_trail.mid(0, m_trail.size() - 1).join(u'/')); })),
      m_signIn(new QPushButton(phrase("Sign in…")))
{
    m_view->setModel(m_model);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setRootIsDecorated(false);
    m_view->setUniformRowHeights(true);
    m_view->setTextElideMode(Qt::ElideMiddle);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->setDragDropMode(QAbstractItemView::DragOnly);
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setSectionResizeMode(FileModel::Name, QHeaderView::Stretch);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_note->setMargin(8);
    m_note->setAlignment(Qt::AlignTop);
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    m_signIn->hide();
    connect(m_signIn, &QPushButton::clicked, this,
            [this] { openSignInDialog(m_caslib.source, this, [this] { refresh(); }); });
    setLayout(stack(
        {stack(
             {row({m_title, iconButton("refresh", phrase("List again"), [this] { refresh(); }), m_up}, 0, 0),
              m_search, m_signIn},
             6, 2),
         m_note, m_view},
        0, 0));

    connect(m_search, &QLineEdit::textChanged, this, &FileBrowser::showFound);
    connect(m_view, &QTreeView::activated, this, &FileBrowser::activate);
    connect(m_view, &QWidget::customContextMenuRequested, this, [this](const QPoint& point) {
        if (const Dragged files = m_model->dragged(m_view->selectionModel()->selectedRows());
            !files.isEmpty())
            Q_EMIT menuWanted(files, m_view->viewport()->mapToGlobal(point));
    });
    connect(&session, &Session::changed, this, [this, &session] {
        QSet<QString> loaded;
        for (const EntryPtr& entry : session.state().tables)
            loaded += QSet<QString>(entry->source.files.begin(), entry->source.files.end());
        m_model->setLoadedFiles(loaded);
    });
}

void FileBrowser::browse(const Caslib& caslib, const QString& path)
{
    m_caslib = caslib;
    m_trail = path.split(u'/', Qt::SkipEmptyParts);
    m_title->setText(phrase(caslib.holdsTables() ? "Tables in %1" : "Files in %1",
                            (QStringList{caslib.name} + m_trail).join(" / ")));
    m_up->setEnabled(!m_trail.isEmpty());
    m_search->setPlaceholderText(caslib.holdsTables() ? phrase("Search tables") : phrase("Search files"));
    fitColumns();
    m_rows.reset();
    m_model->setRows({});
    m_search->clear();
    refresh();
}

void FileBrowser::refresh()
{
    const auto list = [caslib = m_caslib, path = m_trail.join(u'/'),
                       old = m_rows](Progress& progress) -> Result<std::shared_ptr<const FileRows>> {
        ARROW_ASSIGN_OR_RAISE(FileRows rows, listFiles(caslib, path, progress));
        return old && *old == rows ? old : std::make_shared<const FileRows>(std::move(rows));
    };
    m_signIn->hide();
    if (!m_caslib.isLocal() && !m_rows)
        showNote(phrase("Listing…"));
    m_listing.start({}, list, [this](const Result<std::shared_ptr<const FileRows>>& rows) {
        showNote(!rows.ok()               ? messageOf(rows.status())
                 : !(*rows)->empty()      ? QString()
                 : m_caslib.holdsTables() ? phrase("No tables yet.")
                                          : phrase("No files yet."));
        m_signIn->setVisible(wantsSignIn(rows.status()) != nullptr);
        if (std::exchange(m_rows, rows.ValueOr(nullptr)) != m_rows)
            showFound();
    });
}

void FileBrowser::fitColumns()
{
    const int digit = fontMetrics().horizontalAdvance(u'0');
    int room = width() - 20 * digit;
    for (const auto& [field, digits] : {std::pair{FileModel::Size, 9},
                                        {FileModel::Modified, 17},
                                        {FileModel::Type, 9},
                                        {FileModel::Loaded, 8}}) {
        const bool applies = !m_caslib.holdsTables() || field == FileModel::Loaded;
        room -= applies ? digits * digit : 0;
        m_view->setColumnHidden(field, !applies || room < 0);
        m_view->setColumnWidth(field, digits * digit);
    }
}

void FileBrowser::showNote(const QString& note)
{
    m_note->setText(note);
    m_note->setVisible(!note.isEmpty());
    m_view->setVisible(note.isEmpty());
}

void FileBrowser::showFound()
{
    const auto search = [rows = m_rows, text = m_search->text()](Progress&) {
        const auto found = std::make_shared<FileRows>(rows ? *rows : FileRows());
        std::erase_if(*found,
                      [&](const FileRow& row) { return !row.name.contains(text, Qt::CaseInsensitive); });
        return found;
    };
    m_searching.start(
        {}, search, [this](const std::shared_ptr<FileRows>& found) { m_model->setRows(std::move(*found)); });
}

void FileBrowser::activate(const QModelIndex& index)
{
    const QModelIndexList selected = m_view->selectionModel()->selectedRows();
    if (const FileRow& row = m_model->rowAt(index); row.opens() && selected.size() < 2)
        browse(m_caslib, (m_trail + QStringList{row.name}).join(u'/'));
    else
        Q_EMIT loadWanted(m_model->dragged(selected.isEmpty() ? QModelIndexList{index} : selected));
}

} // namespace casement::ui
