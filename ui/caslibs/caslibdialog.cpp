#include "ui/caslibs/caslibdialog.h"

#include "ui/files/filedialogs.h"
#include "ui/theme/icons.h"
#include "ui/widgets/formdialog.h"

namespace casement::ui {

void openCaslibDialog(Session& session, const std::optional<Caslib>& old, QWidget* parent)
{
    auto* dialog = new FormDialog(old ? phrase("Edit caslib") : phrase("Add caslib"),
                                  old ? phrase("Change") : phrase("Add"), parent);
    const Caslib caslib = old.value_or(Caslib());
    QLineEdit* path = dialog->addText(phrase("Folder"), caslib.path);
    QLineEdit* name = dialog->addText(phrase("Name"), caslib.name);
    const QLineEdit* description = dialog->addText(phrase("Description"), caslib.description);
    const QCheckBox* subdirs = dialog->addFlag(phrase("Include subfolders"), caslib.subdirs);
    const QCheckBox* global = dialog->addFlag(phrase("Global: keep it for later sessions"), caslib.global);
    const QCheckBox* active = old ? nullptr : dialog->addFlag(phrase("Make it the active caslib"), true);
    name->setEnabled(!old);
    dialog->addButton(phrase("Choose folder…"),
                      [=] { askForFolder(dialog, [=](const QString& folder) { path->setText(folder); }); });
    QObject::connect(path, &QLineEdit::textChanged, name, [=](const QString& folder) {
        name->setPlaceholderText(QDir(QDir::cleanPath(folder)).dirName());
    });
    dialog->onAccept([=, &session] {
        Action action{active ? "table.addCaslib" : "table.alterCaslib",
                      {{"name", name->text().isEmpty() ? name->placeholderText() : name->text().trimmed()},
                       {"path", path->text()},
                       {"description", description->text()},
                       {"subDirectories", subdirs->isChecked()},
                       {"session", !global->isChecked()}}};
        if (active)
            action.arguments["activeOnAdd"] = active->isChecked();
        dialog->submit(session, action);
    });
    dialog->open();
}

} // namespace casement::ui
