#include "ui/window/aboutdialog.h"

#include "ui/widgets/formdialog.h"

#include <QApplication>
#include <QDesktopServices>
#include <QDir>
#include <QLabel>

#include <arrow/config.h>

namespace casement::ui {

void openAboutDialog(QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("About Casement"), {}, parent);
    QLabel* name = titleLabel(phrase("Casement %1", CASEMENT_VERSION));
    name->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QBoxLayout* texts =
        stack({name, plainLabel(phrase("A desktop explorer for tables that are too big for a spreadsheet.")),
               noteLabel(phrase("It stands on Qt %1, Apache Arrow %2 and other free libraries.", qVersion(),
                                arrow::GetBuildInfo().version_string))});
    dialog->body()->addLayout(row({logoLabel(), texts, 1}, 8, 16));
    // Only a package has them.
    if (const QDir documents(QApplication::applicationDirPath() + "/../share/doc/casement");
        documents.exists())
        dialog->addButton(phrase("Licences"),
                          [=] { QDesktopServices::openUrl(QUrl::fromLocalFile(documents.canonicalPath())); });
    dialog->open();
}

} // namespace casement::ui
