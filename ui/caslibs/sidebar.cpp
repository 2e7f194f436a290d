#include "ui/caslibs/sidebar.h"

#include "core/actions/location.h"
#include "core/base/names.h"
#include "ui/caslibs/infodialog.h"
#include "ui/files/filebrowser.h"
#include "ui/window/commands.h"

#include <QMenu>
#include <QSplitter>

namespace casement::ui {

Sidebar::Sidebar(Session& session, Commands& commands)
    : m_session(session), m_tree(new CaslibTree(session)), m_browser(new FileBrowser(session))
{
    QWidget* top = panel(
        stack({row({plainLabel(phrase("Caslibs")), 1,
                    iconButton("add", phrase("Add caslib"), [&commands] { commands.trigger("addCaslib"); })},
                   6),
               m_tree},
              0, 0));
    setLayout(stack({split(Qt::Vertical, {top, m_browser}, {400, 320}, 0)}));
    setFocusProxy(m_tree);

    const auto followTree = [this] {
        // The files stay while a table is chosen, as they may be about to be appended to it.
        const Caslib* shown = m_session.state().caslibNamed(m_browser->caslib().name);
        const bool stays =
            shown && *shown == m_browser->caslib() && !m_tree->currentSource().tableId.isEmpty();
        if (!stays && m_browser->caslib() != currentCaslib())
            m_browser->browse(currentCaslib());
    };
    connect(m_tree, &QTreeWidget::currentItemChanged, m_browser, followTree);
    connect(&session, &Session::changed, m_browser, followTree);
    connect(&session, &Session::changed, this, [this] { refreshFiles(); });
    connect(&session, &Session::performed, this, [this](const Action& action) {
        if (action.name == "table.save")
            refreshFiles(action.arguments.value("caslib", m_session.state().active).toString());
    });
    followTree();

    const auto load = [this](const Dragged& files) { Q_EMIT loadWanted(files.files, files.importOptions()); };
    connect(m_tree, &CaslibTree::loadWanted, this, load);
    connect(m_browser, &FileBrowser::loadWanted, this, load);
    connect(m_tree, &CaslibTree::appendWanted, this, &Sidebar::appendWanted);
    connect(m_browser, &FileBrowser::menuWanted, this, &Sidebar::showFileMenu);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_tree, &QWidget::customContextMenuRequested, this, [this, &commands](const QPoint& place) {
        const QPoint point = m_tree->viewport()->mapToGlobal(place);
        const Dragged source = m_tree->currentSource();
        if (!source.files.isEmpty()) {
            showFileMenu(source, point);
        } else if (source.isEmpty()) {
            commands.popUp(
                {"activate", "editCaslib", "caslibInfo", "fileInfo", "dropCaslib", {}, "addCaslib"}, point);
        } else {
            Q_EMIT m_session.tableWanted(source.tableId);
            commands.popUp({"append",
                            "save",
                            "saveToCaslib",
                            "promote",
                            {},
                            "rename",
                            "copyTable",
                            "emptyLike",
                            {},
                            "tableInfo",
                            "columnInfo",
                            {},
                            "dropTable"},
                           point);
        }
    });
}

void Sidebar::refreshFiles(const QString& alsoRemote)
{
    m_tree->refreshFiles(alsoRemote);
    if (m_browser->caslib().isLocal() || sameName(m_browser->caslib().name, alsoRemote))
        m_browser->refresh();
}

void Sidebar::showFileMenu(const Dragged& files, const QPoint& point)
{
    QMenu* menu = popupMenu(this);
    menu->addAction(phrase("&Load…"), this,
                    [=, this] { Q_EMIT loadWanted(files.files, files.importOptions()); });
    QMenu* append = menu->addMenu(phrase("&Append to"));
    for (const EntryPtr& entry : m_session.state().tables)
        append->addAction(plainCaption(fullName(*entry)), this,
                          [=, this, id = entry->id] { Q_EMIT appendWanted(id, files); });
    append->setEnabled(!append->isEmpty());
    menu->addAction(phrase("&Information"), this, [=, this] {
        const Location place = Location::of(files.files, m_session.state());
        const QString path = place.paths.front();
        showInfo(m_session, {"table.fileInfo", {{"caslib", place.caslib.name}, {"path", path}}}, path,
                 InfoShape::Record, this);
    });
    menu->popup(point);
}

} // namespace casement::ui
