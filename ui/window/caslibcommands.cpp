#include "ui/caslibs/caslibdialog.h"
#include "ui/caslibs/infodialog.h"
#include "ui/caslibs/sidebar.h"
#include "ui/window/commandsets.h"
#include "ui/window/mainwindow.h"

namespace casement::ui {

void addCaslibCommands(MainWindow& window)
{
    Session& session = window.session();
    const auto addForCaslib = [&](const Commands::Look& look, const std::function<void(const Caslib&)>& run) {
        window.commands().add(look, [run, &window] { run(window.sidebar().currentCaslib()); });
    };
    window.commands().add({"addCaslib", "&Add caslib…", "Ctrl+Shift+N", "add"},
                          [&] { openCaslibDialog(session, std::nullopt, &window); });
    addForCaslib({"editCaslib", "&Edit caslib…", "Ctrl+Alt+E"}, [&](const Caslib& caslib) {
        if (caslib.isPersonal())
            Q_EMIT session.failed(phrase("The personal caslib cannot be changed."));
        else
            openCaslibDialog(session, caslib, &window);
    });
    addForCaslib({"activate", "&Make caslib active", "Ctrl+Alt+A"}, [&](const Caslib& caslib) {
        session.perform({"sessionProp.setSessOpt", {{"caslib", caslib.name}}});
    });
    addForCaslib({"caslibInfo", "Caslib &information", "Ctrl+Alt+I"}, [&](const Caslib& caslib) {
        showInfo(session, {"table.caslibInfo", {{"caslib", caslib.name}}}, phrase("Caslib %1", caslib.name),
                 InfoShape::Record, &window);
    });
    addForCaslib({"fileInfo", "&File information", "Ctrl+Alt+F"}, [&](const Caslib& caslib) {
        showInfo(session, {"table.fileInfo", {{"caslib", caslib.name}, {"allFiles", true}}},
                 phrase("Files in %1", caslib.name), InfoShape::List, &window);
    });
    addForCaslib({"dropCaslib", "&Drop caslib", "Ctrl+Alt+W"}, [&](const Caslib& caslib) {
        const auto drop = [&session, caslib] {
            session.perform({"table.dropCaslib", {{"caslib", caslib.name}}});
        };
        const qsizetype tables = std::ssize(session.state().tablesIn(caslib.name));
        if (tables == 0 || caslib.isPersonal())
            drop();
        else
            confirm(&window,
                    phrase("Drop %1 and its %2? What its source holds stays.", caslib.name,
                           counted(tables, "%1 table", "%1 tables")),
                    phrase("Drop"), drop);
    });
}

} // namespace casement::ui
