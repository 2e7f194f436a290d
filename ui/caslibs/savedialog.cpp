#include "ui/caslibs/savedialog.h"

#include "core/formats/save.h"
#include "ui/files/filedialogs.h"
#include "ui/widgets/formdialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace casement::ui {

void openSaveDialog(Document& document, const Caslib& proposed, QWidget* parent)
{
    Session& session = document.session();
    const std::vector<Caslib> caslibs = session.state().caslibs;

    QStringList types;
    for (const auto& [description, suffix] : tableFileTypes())
        types.append(QString("%1 (%2)").arg(description, suffix));

    auto* dialog = new FormDialog(phrase("Save to a caslib"), phrase("Save"), parent);
    const QComboBox* caslib =
        dialog->addChoice(phrase("Caslib"), session.state().caslibNames(), proposed.name);
    QLineEdit* name = dialog->addText(phrase("Name"), document.entry().name);
    QComboBox* type = dialog->addChoice(phrase("Type"), types, types.filter(".parquet").front());
    const QCheckBox* shown = dialog->addFlag(phrase("Only the rows and columns shown"));
    const QCheckBox* replace = dialog->addFlag(phrase("Replace one of that name"));
    dialog->onChange([=] {
        type->setEnabled(!caslibs[caslib->currentIndex()].holdsTables());
        dialog->setSummary(excerpt(caslibs[caslib->currentIndex()].path));
    });
    dialog->onAccept([=, &document, &session] {
        QString target = name->text().trimmed();
        if (!caslibs[caslib->currentIndex()].holdsTables() && !saveFormatOf(target).ok())
            target += saveFormats()[type->currentIndex()].suffix;
        const Action save{
            "table.save",
            {{"table", shown->isChecked() ? document.viewReference() : referenceTo(document.entry())},
             {"caslib", caslib->currentText()},
             {"name", target},
             {"replace", replace->isChecked()}}};
        dialog->submit(session, Request::of(save, phrase("Saving %1", target), Jobs::AtOnce));
    });
    dialog->resize(560, 0);
    dialog->open();
}

} // namespace casement::ui
