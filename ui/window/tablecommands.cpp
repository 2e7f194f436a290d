#include "core/base/limits.h"
#include "ui/analysis/groupdialog.h"
#include "ui/analysis/joindialog.h"
#include "ui/caslibs/infodialog.h"
#include "ui/charts/chartdialog.h"
#include "ui/edit/columndialog.h"
#include "ui/edit/computedialog.h"
#include "ui/edit/rowdialogs.h"
#include "ui/edit/tabledialogs.h"
#include "ui/viewer/tabletab.h"
#include "ui/window/commandsets.h"
#include "ui/window/mainwindow.h"

namespace casement::ui {
namespace {

void alter(TableTab& tab, const QString& parameter, const QStringList& columns)
{
    QVariantMap arguments = referenceTo(tab.document().entry());
    arguments[parameter] = columns;
    tab.document().session().perform({"table.alterTable", arguments});
}

void deleteSelectedRows(TableTab& tab)
{

    const Document& document = tab.document();
    const View selected = tab.grid().selection().rows;
    if (selected.rowCount() > limits::rowsDeletedByHand) {
        Q_EMIT document.session().failed(
            phrase("More than %1 rows are selected. Use Delete matching rows, which takes a WHERE.",
                   grouped(limits::rowsDeletedByHand)));
        return;
    }
    QVariantList rows;
    for (int64_t row = 0; row < selected.rowCount(); ++row)
        rows.append(qint64{selected.sourceRow(row) + 1});
    if (!rows.isEmpty() && document.isCurrent())
        document.session().perform(
            {"table.deleteRows", {{"table", referenceTo(document.entry())}, {"row", rows}}});
}

void addUndo(MainWindow& window, Step::Way way, const Commands::Look& look)
{
    Session& session = window.session();
    QAction* action = window.commands().add(
        look, [&session, name = look.id] { session.perform(Action{"session." + name}); });
    action->setIconText(action->iconText());
    const auto refresh = [=, &session, verb = action->text()] {
        const QString step = session.catalog()->nextStep(way);
        action->setEnabled(!step.isEmpty());
        action->setText(step.isEmpty() ? verb : verb + ": " + plainCaption(step));
        action->setToolTip(plainTip(step));
    };
    QObject::connect(&session, &Session::performed, action, refresh);
    refresh();
}

void addChanges(Commands& commands)
{
    commands.addForMemory({"update", "&Update rows…", "Ctrl+U"},
                          [](TableTab& tab) { openUpdateDialog(tab.document(), tab.currentColumn(), &tab); });
    commands.addForMemory({"deleteRows", "Delete matching ro&ws…", "Ctrl+Shift+Del"},
                          [](TableTab& tab) { openDeleteDialog(tab.document(), &tab); });
    commands.addForMemory({"deleteRow", "&Delete selected rows", "Ctrl+Del"}, deleteSelectedRows);
    commands.addForMemory({"editColumn", "&Name, label, type and format…", "Ctrl+F2"},
                          [](TableTab& tab) { openColumnDialog(tab.document(), tab.currentColumn(), &tab); });
    commands
        .addForMemory({"compute", "Add a &computed column…", "Ctrl+N", "compute"},
                      [](TableTab& tab) { openComputeDialog(tab.document(), &tab); })
        ->setIconText(phrase("Compute"));
    commands.addForMemory({"dropColumn", "Drop c&olumn", "Ctrl+Shift+X"}, [](TableTab& tab) {
        if (tab.grid().currentColumn() >= 0)
            alter(tab, "drop", {tab.currentColumn().name});
    });
    commands.addForMemory({"keepOrder", "&Keep this order in the table", "Ctrl+Shift+K"}, [](TableTab& tab) {
        const Table& table = tab.document().table();
        alter(tab, "columnOrder", namesOf(table, tab.document().layout().arranged(table)));
    });
}

void addLifecycle(MainWindow& window)
{
    Commands& commands = window.commands();
    Session& session = window.session();
    commands
        .addForMemory({"promote", "&Promote: keep for later sessions", "Ctrl+Shift+M", "promoted"},
                      [&](TableTab& tab) {
                          const TableEntry& entry = tab.document().entry();
                          Action promote{"table.promote", referenceTo(entry)};
                          if (!session.state().findCaslib(entry.caslib).ValueOr(Caslib()).global)
                              promote.arguments["targetLib"] = personalCaslib;
                          session.perform(Request::of(promote, phrase("Promoting %1", entry.name)));
                      })
        ->setIconText(phrase("Promote"));
    commands.addForMemory({"rename", "&Rename or label…", "Shift+F2"},
                          [](TableTab& tab) { openRenameDialog(tab.document(), &tab); });
    commands.addForTab({"copyTable", "&Copy to a new table…", "Ctrl+D"},
                       [](TableTab& tab) { openCopyDialog(tab.document(), &tab); });
    commands.addForTab({"emptyLike", "New &empty table like this…", "Ctrl+Shift+D"},
                       [](TableTab& tab) { openEmptyCopyDialog(tab.document(), &tab); });
    commands.addForTab({"dropTable", "&Drop table", "Ctrl+Shift+W"}, [&](TableTab& tab) {
        const TableEntry& entry = tab.document().entry();
        const auto drop = [&session, reference = referenceTo(entry)] {
            session.perform({"table.dropTable", reference});
        };
        if (entry.promoted)
            confirm(
                &window,
                phrase("Drop the promoted table %1? Undo brings it back only until you quit.", entry.name),
                phrase("Drop"), drop);
        else
            drop();
    });
}

void addAnalyses(MainWindow& window)
{
    Commands& commands = window.commands();
    Session& session = window.session();
    commands.addForTab({"tableInfo", "Table &information", "Ctrl+I"}, [&](TableTab& tab) {
        showInfo(session, {"table.tableInfo", referenceTo(tab.document().entry())},
                 fullName(tab.document().entry()), InfoShape::Record, &window);
    });
    commands.addForTab({"columnInfo", "Col&umn information", "Ctrl+Shift+I"}, [&](TableTab& tab) {
        showInfo(session, {"table.columnInfo", {{"table", referenceTo(tab.document().entry())}}},
                 phrase("Columns of %1", tab.document().entry().name), InfoShape::List, &window);
    });
    commands.addForTab({"summary", "&Summary statistics", "Ctrl+Shift+S"}, [&](TableTab& tab) {
        showInfo(session, {"simple.summary", {{"table", tab.document().rowsReference()}}},
                 phrase("Summary of %1", tab.document().entry().name), InfoShape::List, &window);
    });
    commands
        .addForTab(
            {"group", "&Group or cross-tabulate…", "Ctrl+Shift+G", "group"},
            [](TableTab& tab) { (new GroupDialog(tab.document(), tab.currentColumn(), &tab))->show(); })
        ->setIconText(phrase("Group"));
    commands.addForMemory({"join", "&Join…", "Ctrl+J", "join"},
                          [](TableTab& tab) { (new JoinDialog(tab.document(), &tab))->open(); });
    commands.addForMemory({"chart", "C&hart…", "Ctrl+T", "chart"}, [](TableTab& tab) {
        (new ChartDialog(tab.document(), tab.currentColumn(), &tab))->show();
    });
}

} // namespace

void addTableCommands(MainWindow& window)
{
    addUndo(window, Step::Back, {"undo", "&Undo", "Ctrl+Z", "undo"});
    addUndo(window, Step::Forth, {"redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", "redo"});
    addChanges(window.commands());
    addLifecycle(window);
    addAnalyses(window);
}

} // namespace casement::ui
