#include "ui/window/mainwindow.h"

#include "core/catalog/settings.h"
#include "ui/append/appenddialog.h"
#include "ui/caslibs/sidebar.h"
#include "ui/files/dragging.h"
#include "ui/history/historypanel.h"
#include "ui/load/loaddialog.h"
#include "ui/theme/theme.h"
#include "ui/viewer/tabletab.h"
#include "ui/window/commandsets.h"
#include "ui/window/statusline.h"
#include "ui/window/welcome.h"

#include <QCloseEvent>
#include <QSplitter>
#include <QStackedWidget>
#include <QTimer>

namespace casement::ui {

MainWindow::MainWindow(const QString& home, const QStringList& files)
    : m_session(home), m_workspace(Workspace::read(home))
{
    applyTheme(m_workspace.scheme);
    setWindowTitle("Casement");
    setWindowIcon(QIcon(":/casement.svg"));
    setAcceptDrops(true);

    m_tabs = new TabArea(m_session, m_commands, m_workspace);
    m_sidebar = new Sidebar(m_session, m_commands);
    m_history = new HistoryPanel(m_session);
    m_message = named(new Banner, phrase("Message"));
    m_message->addCloseButton();
    auto* status = new StatusLine;
    auto* pages = new QStackedWidget;
    pages->addWidget(new Welcome(*this));
    pages->addWidget(m_tabs);
    m_panels = split(
        Qt::Horizontal,
        {m_sidebar, panel(stack({m_message, split(Qt::Vertical, {pages, m_history}, {560, 240}, 0)}, 0, 0))},
        {250, 1050}, 1);
    m_history->hide();
    setCentralWidget(m_panels);
    setStatusBar(status);

    for (const auto add : {addFileCommands, addCaslibCommands, addTableCommands, addViewCommands, addMenus})
        add(*this);
    connectSidebar();
    connect(m_tabs, &QTabWidget::currentChanged, this, [=, this](int index) {
        pages->setCurrentIndex(index < 0 ? 0 : 1);
        status->follow(m_tabs->currentTab());
    });
    connect(&m_session, &Session::failed, m_message, [this](const QString& text) { m_message->say(text); });
    connect(&m_session, &Session::noted, this, [=, this](const QStringList& notes) {
        status->note(notes.value(0));
        if (m_session.state().warnings.isEmpty())
            m_message->say(QString());
    });

    m_message->say(applySettings(home));
    resize(1320, 820);
    fitToScreen(this);
    restoreGeometry(m_workspace.geometry);
    m_panels->restoreState(m_workspace.panels);
    std::erase_if(m_workspace.tabs, [&](const Workspace::Tab& tab) {
        return !files.isEmpty() &&
               std::ranges::equal(tab.source.files, files, {}, {},
                                  [](const QString& file) { return QFileInfo(file).canonicalFilePath(); });
    });
    m_session.refresh([=, this] {
        m_tabs->restore();
        // Once the window has its place, the dialog can be centred on it.
        if (!files.isEmpty())
            QTimer::singleShot(std::chrono::milliseconds(30), this, [=, this] { openFiles(files); });
    });
}

/// The panels refer to members, so they go first.
MainWindow::~MainWindow()
{
    m_tabs->disconnect(this);
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

void MainWindow::connectSidebar()
{
    connect(m_sidebar, &Sidebar::loadWanted, this, &MainWindow::openFiles);
    connect(m_sidebar, &Sidebar::appendWanted, this, [this](const QString& target, const Dragged& source) {
        (new AppendDialog(m_session, target, source, this))->open();
    });
}

void MainWindow::openFiles(const QStringList& paths, const QVariantMap& importOptions)
{
    QStringList files;
    for (const QString& path : paths)
        files.append(splitAddress(path) ? path : QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    auto* dialog = new LoadDialog(m_session, {.files = files, .importOptions = importOptions}, this);
    if (!splitAddress(files.front()))
        connect(dialog, &QDialog::accepted, this, [=, this] { m_workspace.addRecent(files); });
    dialog->open();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!Dragged::from(*event->mimeData()).files.isEmpty())
        acceptAsCopy(*event);
}

void MainWindow::dropEvent(QDropEvent* event)
{
    acceptAsCopy(*event);
    const Dragged dropped = Dragged::from(*event->mimeData());
    activateWindow();
    openFiles(dropped.files, dropped.importOptions());
}

void MainWindow::changeEvent(QEvent* event)
{
    QMainWindow::changeEvent(event);
    if (event->type() == QEvent::ActivationChange && isActiveWindow()) {
        m_session.refresh();
        m_sidebar->refreshFiles();
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    QStringList unsaved;
    for (const EntryPtr& entry : m_session.state().tables) {
        if (m_session.state().isUnsaved(*entry))
            unsaved.append(entry->name);
    }
    if (!m_mayLoseWork && (!unsaved.isEmpty() || m_session.isWriting())) {
        event->ignore();
        const QString question =
            unsaved.isEmpty() ? phrase("A change or a save is still under way, and quitting cancels it.")
                              : phrase("These tables are neither saved nor promoted, and will be lost:\n\n%1",
                                       excerpt(unsaved.join(", "), 400));
        confirm(this, question, phrase("Quit anyway"), [this] {
            m_mayLoseWork = true;
            close();
        });
        return;
    }
    m_tabs->remember();
    m_workspace.geometry = saveGeometry();
    m_workspace.panels = m_panels->saveState();
    m_workspace.scheme = chosenScheme();
    if (const Status written = m_workspace.write(m_session.home()); !written.ok())
        qWarning().noquote() << messageOf(written);
}

} // namespace casement::ui
