#include "ui/window/commandsets.h"
#include "ui/window/mainwindow.h"

#include <QMenuBar>
#include <QToolBar>

namespace casement::ui {

void addMenus(MainWindow& window)
{
    const Commands& commands = window.commands();
    const auto addMenu = [&](const char* title, const QStringList& ids) {
        QMenu* menu = window.menuBar()->addMenu(phrase(title));
        commands.fill(*menu, ids);
        return menu;
    };
    QMenu* file = addMenu("&File", {"open",
                                    "openFolder",
                                    "paste",
                                    {},
                                    "append",
                                    "reload",
                                    "reloadWithOptions",
                                    {},
                                    "save",
                                    "saveToCaslib",
                                    "export",
                                    {},
                                    "settings",
                                    {},
                                    "close",
                                    "quit"});
    auto* recent = new QMenu(phrase("Open recen&t"), file);
    file->insertMenu(commands.find("paste"), recent);
    QObject::connect(file, &QMenu::aboutToShow, recent, [recent, &window] {
        recent->clear();
        for (const QString& path : window.workspace().recentFiles)
            recent->addAction(plainCaption(path, 120), &window,
                              [path, &window] { window.openFiles({path}); });
        recent->setEnabled(!recent->isEmpty());
    });
    addMenu("&Edit", {"undo",
                      "redo",
                      {},
                      "copy",
                      "copyWithHeader",
                      "selectAll",
                      {},
                      "find",
                      "findNext",
                      "findPrevious",
                      "goTo",
                      {},
                      "editCell",
                      "update",
                      "deleteRow",
                      "deleteRows"});
    addMenu("Cas&lib",
            {"addCaslib", "editCaslib", "activate", {}, "caslibInfo", "fileInfo", {}, "dropCaslib"});
    addMenu("&Table",
            {"promote", "rename", "copyTable", "emptyLike", {}, "tableInfo", "columnInfo", {}, "dropTable"});
    addMenu("&Column",
            {"sortAscending", "sortDescending", "thenAscending", "thenDescending", "unsort", {},
             "pin",           "moveLeft",       "moveRight",     "keepOrder",      {},       "hide",
             "showAll",       "toColumns",      "showFound",     "hideFound",      {},       "editColumn",
             "compute",       "dropColumn"});
    addMenu("&Analyse", {"where",
                         "filter",
                         "keepValue",
                         "dropValue",
                         "clearFilter",
                         {},
                         "summary",
                         "group",
                         "join",
                         "chart"});
    addMenu("&View", {"palette",
                      {},
                      "sidebar",
                      "columns",
                      "record",
                      "problems",
                      "history",
                      "valueLabels",
                      {},
                      "toSidebar",
                      "toGrid",
                      "nextTab",
                      "previousTab",
                      {},
                      "systemColours",
                      "lightColours",
                      "darkColours"});

    addMenu("&Help", {"manual", "about"});

    QToolBar* tools = window.addToolBar(phrase("Tools"));
    tools->setObjectName("tools");
    tools->setMovable(false);
    tools->setIconSize({16, 16});
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    commands.fill(*tools, {"open",
                           "append",
                           "save",
                           "export",
                           "promote",
                           {},
                           "undo",
                           "redo",
                           {},
                           "group",
                           "join",
                           "compute",
                           "chart"});
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    tools->addWidget(gap);
    commands.fill(*tools, {"find", "history"});
    for (QAction* action : tools->actions())
        action->setIconText(action->iconText().remove(u'…'));
    window.setContextMenuPolicy(Qt::NoContextMenu);
}

} // namespace casement::ui
