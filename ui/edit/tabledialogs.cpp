#include "ui/edit/tabledialogs.h"

#include "ui/filter/wherebox.h"
#include "ui/load/destination.h"
#include "ui/widgets/checklist.h"
#include "ui/widgets/previewgrid.h"

namespace casement::ui {
void openRenameDialog(Document& document, QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("Rename table"), phrase("Rename"), parent);
    QLineEdit* name = dialog->addText(phrase("Name"), document.entry().name);
    const QLineEdit* label = dialog->addText(phrase("Label"), document.entry().label);
    name->selectAll();
    dialog->onAccept([=, &document] {
        QVariantMap arguments = referenceTo(document.entry());
        arguments.insert({{"rename", name->text().trimmed()}, {"label", label->text()}});
        dialog->submit(document.session(), Action{"table.alterTable", arguments});
    });
    dialog->open();
}

void openCopyDialog(Document& document, QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("Copy to a new table"), phrase("Copy"), parent);
    const Destination destination(*dialog, document.session(), document.entry().name + "_copy");
    const WhereBox* where = dialog->addField(
        phrase("WHERE"), whereBox(document.where(), document.table().columnNames(), phrase("All rows")));
    CheckList* columns = dialog->addField(phrase("Columns"), new CheckList(phrase("Search columns")));
    const Table& table = document.table();
    columns->setItems(namesOf(table, document.layout().arranged(table)),
                      namesOf(table, document.layout().shown(table)));
    dialog->onChange([=] { dialog->setReady(!columns->checkedTexts().isEmpty()); });
    dialog->onAccept([=, &document] {
        QVariantMap source = document.viewReference();
        source.remove("where");
        source.remove("vars");
        if (columns->checkedTexts() != document.table().columnNames())
            source["vars"] = columns->checkedTexts();
        dialog->submit(
            document.session(),
            Action{"table.copyTable",
                   {{"table", withText(source, "where", where->text())}, {"casOut", destination.casOut()}}},
            document.session().showing());
    });
    dialog->resize(620, 460);
    dialog->open();
}

void openEmptyCopyDialog(Document& document, QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("New empty table"), phrase("Make table"), parent);
    const Destination destination(*dialog, document.session(), document.entry().name + "_empty");
    dialog->onAccept([=, &document] {
        dialog->submit(
            document.session(),
            Action{"table.copyTable",
                   {{"table", referenceTo(document.entry(), "0")}, {"casOut", destination.casOut()}}},
            document.session().showing());
    });
    dialog->resize(600, 0);
    dialog->open();
}

} // namespace casement::ui
