#include "ui/edit/tabledialogs.h"

#include "core/query/edit.h"
#include "ui/filter/wherebox.h"
#include "ui/load/destination.h"
#include "ui/widgets/checklist.h"
#include "ui/widgets/previewgrid.h"

namespace casement::ui {
namespace {

using Content = PreviewGrid::Content;

WhereBox* addWhere(FormDialog& dialog, const Document& document, const QString& ifEmpty)
{
    WhereBox* where = dialog.addField(phrase("WHERE"), new WhereBox(document.where()));
    where->setColumns(document.table().columnNames());
    where->setPlaceholderText(ifEmpty);
    return where;
}

PreviewGrid* addPreview(FormDialog& dialog)
{
    auto* preview = new PreviewGrid(dialog);
    dialog.body()->addWidget(preview);
    dialog.resize(860, 520);
    return preview;
}

Result<Content> matching(const TablePtr& table, const QString& where, const char* summary, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const Filtered rows, filterRows(table, where, progress));
    return Content{
        rows.view,
        phrase(summary, grouped(rows.view.rowCount()), counted(table->rowCount(), "%1 row", "%1 rows")),
        rows.notes.join(u' ')};
}

} // namespace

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
    const WhereBox* where = addWhere(*dialog, document, phrase("All rows"));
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

void openUpdateDialog(Document& document, const Column& column, QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("Update rows"), phrase("Update"), parent);
    const QComboBox* target = dialog->addChoice(phrase("Set"), document.table().columnNames(), column.name);
    WhereBox* value = dialog->addField(phrase("To"), new WhereBox);
    value->setColumns(document.table().columnNames());
    value->setPlaceholderText(phrase("An expression, such as 0, 'closed' or price * 1.1"));
    value->setFocus();
    const WhereBox* where = addWhere(*dialog, document, phrase("All rows"));
    PreviewGrid* preview = addPreview(*dialog);
    dialog->onChange([=, &document] {
        preview->compute(
            [table = document.entry().table, condition = where->text(),
             set = Assignment{target->currentText(), value->text()}](Progress& progress) -> Result<Content> {
                ARROW_ASSIGN_OR_RAISE(Content content,
                                      matching(table, condition, "%1 of %2 will change.", progress));
                if (set.value.trimmed().isEmpty())
                    return content;
                const View first = content.view.slice(0, 200);
                ARROW_ASSIGN_OR_RAISE(const TablePtr changed, updateRows(first, {set}, progress));
                content.view = first.over(changed);
                return content;
            });
    });
    dialog->onAccept([=, &document] {
        const QVariantMap assignment{{"var", target->currentText()}, {"value", value->text()}};
        dialog->submit(document.session(), Action{"table.update",
                                                  {{"table", referenceTo(document.entry(), where->text())},
                                                   {"set", QVariantList{assignment}}}});
    });
    dialog->open();
}

void openDeleteDialog(Document& document, QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("Delete rows"), phrase("Delete"), parent);
    WhereBox* where = addWhere(*dialog, document, phrase("The rows to delete. 1 means all."));
    PreviewGrid* preview = addPreview(*dialog);
    const auto condition = [=] { return where->text().trimmed().isEmpty() ? "0" : where->text(); };
    dialog->onChange([=, &document] {
        preview->compute(
            [table = document.entry().table, text = condition()](Progress& progress) {
                return matching(table, text, "%1 of %2 will be deleted.", progress);
            },
            [=](const Status& status) { where->markError(status); });
    });
    dialog->onAccept([=, &document] {
        dialog->submit(document.session(),
                       Action{"table.deleteRows", {{"table", referenceTo(document.entry(), condition())}}});
    });
    dialog->open();
}

} // namespace casement::ui
