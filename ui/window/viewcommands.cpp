#include "core/expr/compose.h"
#include "ui/caslibs/sidebar.h"
#include "ui/columns/columnpanel.h"
#include "ui/filter/filterbar.h"
#include "ui/filter/filterdialog.h"
#include "ui/history/historypanel.h"
#include "ui/jobs/jobindicator.h"
#include "ui/theme/theme.h"
#include "ui/viewer/findbar.h"
#include "ui/viewer/problemspanel.h"
#include "ui/viewer/recordview.h"
#include "ui/viewer/tabletab.h"
#include "ui/window/commandpalette.h"
#include "ui/window/commandsets.h"
#include "ui/window/mainwindow.h"

#include <QActionGroup>
#include <QRegularExpression>

namespace casement::ui {
namespace {

void enter(QWidget& panel)
{
    panel.show();
    panel.setFocus(Qt::ShortcutFocusReason);
}

void toggle(QWidget& panel)
{
    if (panel.isVisible())
        panel.hide();
    else
        enter(panel);
}

void askForRow(TableTab& tab)
{
    auto* dialog = new FormDialog(phrase("Go to row"), phrase("Go"), &tab);
    // A server's rows have no numbers but their places in the view.
    const Document& document = tab.document();
    const bool byPlace = document.entry().onServer != nullptr;
    const int64_t rows = byPlace ? document.view().rowCount() : document.rowCount();
    const QLineEdit* number = dialog->addText(phrase("Row"), {}, phrase("1 to %1", grouped(rows)));
    dialog->onAccept([=, &tab] {
        static const QRegularExpression grouping(R"([,.'\s](?=\d{3}))");
        const int64_t row = number->text().remove(grouping).toLongLong();
        if (row < 1 || row > rows) {
            dialog->message().say(phrase("Type a number from 1 to %1.", grouped(rows)));
            return;
        }
        if (byPlace)
            tab.grid().moveTo({row - 1, tab.grid().currentCell().column});
        else
            tab.reveal(row - 1);
        dialog->done(QDialog::Accepted);
    });
    dialog->open();
}

void addMoving(Commands& commands)
{
    commands.addForTab({"copy", "&Copy", "Ctrl+C"}, [](TableTab& tab) { tab.grid().copy(false); });
    commands.addForTab({"copyWithHeader", "Copy with &headers", "Ctrl+Shift+C"},
                       [](TableTab& tab) { tab.grid().copy(true); });
    commands.addForTab({"selectAll", "Select &all", "Ctrl+A"}, [](TableTab& tab) { tab.grid().selectAll(); });
    commands.addForMemory({"editCell", "&Edit cell", "F2"}, [](TableTab& tab) { tab.grid().activate(); });
    commands.addForMemory({"find", "&Find", "Ctrl+F", "find"}, [](TableTab& tab) { tab.findBar().begin(); });
    commands.addForMemory({"findNext", "Find &next", "F3"},
                          [](TableTab& tab) { tab.findBar().find(Direction::Forwards); });
    commands.addForMemory({"findPrevious", "Find &previous", "Shift+F3"},
                          [](TableTab& tab) { tab.findBar().find(Direction::Backwards); });
    commands.addForTab({"goTo", "&Go to row…", "Ctrl+G"}, askForRow);
}

void addFilters(Commands& commands)
{
    const auto byValue = [](bool negated) {
        return [=](TableTab& tab) {
            if (const Grid& grid = tab.grid(); grid.hasCell())
                tab.document().addCondition(expr::oneOf(
                    tab.currentColumn(),
                    std::array{grid.view().value(grid.currentCell().row, grid.currentColumn())}, negated));
        };
    };
    commands.addForTab({"where", "Type a &WHERE", "Ctrl+L"}, [](TableTab& tab) { enter(tab.filterBar()); });
    commands.addForTab({"filter", "Add a &filter…", "Ctrl+Shift+F", "filter"}, [](TableTab& tab) {
        (new FilterDialog(tab.document(), std::max(0, tab.grid().currentColumn()), &tab))->open();
    });
    commands.addForTab({"keepValue", "Filter by this &value", "Ctrl+="}, byValue(false));
    commands.addForTab({"dropValue", "Filter &out this value", "Ctrl+-"}, byValue(true));
    commands.addForTab({"clearFilter", "&Clear the filter", "Ctrl+Shift+L"},
                       [](TableTab& tab) { tab.document().setWhere({}); });
}

void addColumns(Commands& commands)
{
    const auto sort = [](bool keepOthers, bool descending) {
        return
            [=](TableTab& tab) { tab.document().sortBy(tab.currentColumn().name, keepOthers, descending); };
    };
    commands.addForTab({"sortAscending", "Sort &ascending", "Alt+Up", "up"}, sort(false, false));
    commands.addForTab({"sortDescending", "Sort &descending", "Alt+Down", "down"}, sort(false, true));
    commands.addForTab({"thenAscending", "Then by this, ascending", "Alt+PgUp"}, sort(true, false));
    commands.addForTab({"thenDescending", "Then by this, descending", "Alt+PgDown"}, sort(true, true));
    commands.addForTab({"unsort", "Clear the &sort", "Alt+0"},
                       [](TableTab& tab) { tab.document().setSort({}); });

    const auto arrange = [](void (*change)(ColumnLayout&, const QString&)) {
        return [=](TableTab& tab) {
            ColumnLayout layout = tab.document().layout();
            change(layout, tab.currentColumn().name);
            tab.document().setLayout(layout);
        };
    };
    commands.addForTab({"pin", "&Pin or unpin column", "Ctrl+P"},
                       arrange([](ColumnLayout& layout, const QString& name) {
                           if (!layout.pinned.remove(name))
                               layout.pinned.insert(name);
                       }));
    commands.addForTab(
        {"hide", "&Hide column", "Ctrl+H", "hidden"},
        arrange([](ColumnLayout& layout, const QString& name) { layout.hidden.insert(name); }));
    commands.addForTab({"showAll", "Sho&w all columns", "Ctrl+Shift+H"},
                       arrange([](ColumnLayout& layout, const QString&) { layout.hidden.clear(); }));
    commands.addForTab({"showFound", "Show the columns found", "Alt+S"},
                       [](TableTab& tab) { tab.columnPanel().list().columns().showFound(true); });
    commands.addForTab({"hideFound", "Hide the columns found, or all", "Alt+X"},
                       [](TableTab& tab) { tab.columnPanel().list().columns().showFound(false); });
    const auto shift = [](int by) {
        return [=](TableTab& tab) {
            Grid& grid = tab.grid();
            grid.moveColumn(grid.currentCell().column, grid.currentCell().column + by);
            grid.moveTo(grid.currentCell());
        };
    };
    commands.addForTab({"moveLeft", "Move column &left", "Alt+Left"}, shift(-1));
    commands.addForTab({"moveRight", "Move column &right", "Alt+Right"}, shift(1));
}

void addPanels(MainWindow& window)
{
    Commands& commands = window.commands();
    commands.add({"palette", "&All commands…", "Ctrl+K; Ctrl+Shift+P"},
                 [&] { openCommandPalette(commands.all(), &window); });
    commands.add({"sidebar", "&Caslibs", "Ctrl+B"}, [&] { toggle(window.sidebar()); });
    commands.add({"history", "&History and scripts", "F7", "history"}, [&] { toggle(window.history()); })
        ->setIconText(phrase("History"));
    commands.addForTab({"columns", "C&olumn panel", "F8"}, [](TableTab& tab) { toggle(tab.columnPanel()); });
    commands.addForTab({"record", "&Record view", "Ctrl+R"},
                       [](TableTab& tab) { tab.recordView().setVisible(!tab.recordView().isVisible()); });
    commands.addForTab({"valueLabels", "Value &labels or values", "Ctrl+Shift+U"}, [](TableTab& tab) {
        PageModel& model = tab.grid().model();
        model.setShowsLabels(!model.showsLabels());
        tab.grid().setView(tab.document().shown());
    });
    commands.addForTab({"problems", "&Problems", "Ctrl+Shift+B"},
                       [](TableTab& tab) { enter(tab.problems()); });
    commands.add({"toSidebar", "Go to the caslibs", "Ctrl+1"}, [&] { enter(window.sidebar()); });
    commands.addForTab({"toColumns", "S&earch columns", "Ctrl+2"},
                       [](TableTab& tab) { enter(tab.columnPanel()); });
    commands.addForTab({"toGrid", "Go to the table", "Ctrl+3"}, [](TableTab& tab) { enter(tab.grid()); });
    commands.addForTab({"nextTab", "&Next tab", "Ctrl+Tab; Ctrl+PgDown"},
                       [&](TableTab&) { window.tabs().cycle(1); });
    commands.addForTab({"previousTab", "Pre&vious tab", "Ctrl+Shift+Tab; Ctrl+PgUp"},
                       [&](TableTab&) { window.tabs().cycle(-1); });
    commands.add({"cancel", "Cancel running work", "Ctrl+."}, JobIndicator::cancelNewest);

    auto* schemes = new QActionGroup(&window);
    const auto addScheme = [&](const Commands::Look& look, Qt::ColorScheme scheme) {
        QAction* action = schemes->addAction(commands.add(look, [=] { applyTheme(scheme); }));
        action->setCheckable(true);
        action->setChecked(scheme == chosenScheme());
    };
    addScheme({"systemColours", "Colours of the &system", "Ctrl+Alt+0"}, Qt::ColorScheme::Unknown);
    addScheme({"lightColours", "&Light colours", "Ctrl+Alt+1"}, Qt::ColorScheme::Light);
    addScheme({"darkColours", "&Dark colours", "Ctrl+Alt+2"}, Qt::ColorScheme::Dark);
}

} // namespace

void addViewCommands(MainWindow& window)
{
    addMoving(window.commands());
    addFilters(window.commands());
    addColumns(window.commands());
    addPanels(window);
}

} // namespace casement::ui
