#include "core/actions/location.h"
#include "core/catalog/filenames.h"
#include "ui/append/appenddialog.h"
#include "ui/caslibs/savedialog.h"
#include "ui/caslibs/sidebar.h"
#include "ui/files/filedialogs.h"
#include "ui/load/loaddialog.h"
#include "ui/load/loadrequest.h"
#include "ui/load/pastedialog.h"
#include "ui/viewer/tabletab.h"
#include "ui/window/aboutdialog.h"
#include "ui/window/commandsets.h"
#include "ui/window/mainwindow.h"
#include "ui/window/manual.h"
#include "ui/window/settingsdialog.h"

namespace casement::ui {
namespace {

void save(MainWindow& window, const QString& title, const QString& stem, const QVariantMap& reference,
          const FileTypes& types = tableFileTypes())
{
    askWhereToSave(&window, title, stem, types, [=, &window](const QString& path) {
        const auto plan = [=](const CatalogState& state) {
            const Location place = Location::of({path}, state);
            return place.before({{"table.save",
                                  {{"table", reference},
                                   {"caslib", place.caslib.name},
                                   {"name", place.paths.front()},
                                   {"replace", true}}}});
        };
        const auto offerWorkbook = [=, &window](const Outcome& outcome) {
            if (!outcome.formulaWarning.isEmpty())
                confirm(&window, outcome.notes.front() + "\n\n" + outcome.formulaWarning,
                        phrase("Save as XLSX too"), [=, &window] {
                            save(window, title, tableNameFor(path), reference,
                                 {{phrase("Excel workbook"), ".xlsx"}});
                        });
        };
        window.session().perform({phrase("Saving %1", QFileInfo(path).fileName()), plan, Jobs::AtOnce},
                                 offerWorkbook);
    });
}

/// Runs `reload` if the table came from files, after asking if that would undo changes.
void beforeReloading(TableTab& tab, const std::function<void(const TableEntry&)>& reload)
{
    const TableEntry entry = tab.document().entry();
    if (entry.source.files.isEmpty())
        Q_EMIT tab.document().session().failed(phrase("%1 was not loaded from a file.", entry.name));
    else if (entry.modified == entry.created)
        reload(entry);
    else
        confirm(&tab,
                phrase("%1 has been changed since it was loaded. Reloading leaves only what is in the file.",
                       entry.name),
                phrase("Reload"), [=] { reload(entry); });
}

} // namespace

void addFileCommands(MainWindow& window)
{
    Commands& commands = window.commands();
    Session& session = window.session();
    const auto open = [&window](const QStringList& paths) { window.openFiles(paths); };
    commands.add({"open", "&Open…", "Ctrl+O", "open"}, [=, &window] { askForFiles(&window, open); });
    commands.add({"openFolder", "Open &folder…", "Ctrl+Shift+O"},
                 [=, &window] { askForFolder(&window, [=](const QString& folder) { open({folder}); }); });
    commands.add({"paste", "New table from &pasted text…", "Ctrl+Shift+V"},
                 [&] { openPasteDialog(session, &window); });
    commands.addForTab({"append", "&Append…", "Ctrl+Shift+A", "append"}, [&](TableTab& tab) {
        (new AppendDialog(session, tab.document().entry().id, {}, &window))->open();
    });
    commands.addForTab({"reload", "&Reload", "F5"}, [&](TableTab& tab) {
        beforeReloading(tab, [&](const TableEntry& entry) { session.perform(loadAgain(entry)); });
    });
    commands.addForTab({"reloadWithOptions", "Reload &with options…", "Shift+F5"}, [&](TableTab& tab) {
        beforeReloading(tab,
                        [&](const TableEntry& entry) { (new LoadDialog(session, entry, &window))->open(); });
    });
    commands
        .addForTab({"save", "&Save table as…", "Ctrl+S", "save"},
                   [&](TableTab& tab) {
                       const TableEntry& entry = tab.document().entry();
                       save(window, phrase("Save the whole table"), entry.name, referenceTo(entry));
                   })
        ->setIconText(phrase("Save"));
    commands
        .addForTab({"export", "&Export this view…", "Ctrl+E", "export"},
                   [&](TableTab& tab) {
                       const Document& document = tab.document();
                       if (tab.grid().shownColumns().empty())
                           Q_EMIT document.session().failed(phrase("All columns are hidden."));
                       else
                           save(window, phrase("Export the rows and columns shown"),
                                document.entry().name + "_view", document.viewReference());
                   })
        ->setIconText(phrase("Export view"));
    commands.addForTab({"saveToCaslib", "Save to a casli&b…", "Ctrl+Alt+S"}, [&](TableTab& tab) {
        openSaveDialog(tab.document(), window.sidebar().currentCaslib(), &tab);
    });
    commands.addForTab({"close", "&Close tab", "Ctrl+W"},
                       [&](TableTab& tab) { window.tabs().closeTab(&tab); });
    commands.add({"settings", "Settin&gs…", "Ctrl+,"}, [&] { openSettingsDialog(session, &window); });
    commands.add({"manual", "&Manual", "F1"}, [&] { openManual(&window); });
    commands.add({"about", "&About Casement", "Shift+F1"}, [&] { openAboutDialog(&window); });
    commands.add({"quit", "&Quit", "Ctrl+Q"}, [&] { window.close(); });
}

} // namespace casement::ui
