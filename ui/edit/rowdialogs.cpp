#include "ui/edit/rowdialogs.h"

#include "core/query/edit.h"
#include "ui/filter/wherebox.h"
#include "ui/load/destination.h"
#include "ui/widgets/checklist.h"
#include "ui/widgets/previewgrid.h"

namespace casement::ui {
namespace {

using Content = PreviewGrid::Content;

Result<Content> matching(const TablePtr& table, const QString& where, const char* summary, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const Filtered rows, filterRows(table, where, progress));
    return Content{
        rows.view,
        phrase(summary, grouped(rows.view.rowCount()), counted(table->rowCount(), "%1 row", "%1 rows")),
        rows.notes.join(u' ')};
}

} // namespace

void openUpdateDialog(Document& document, const Column& column, QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("Update rows"), phrase("Update"), parent);
    const QComboBox* target = dialog->addChoice(phrase("Set"), document.table().columnNames(), column.name);
    WhereBox* value =
        dialog->addField(phrase("To"), whereBox({}, document.table().columnNames(),
                                                phrase("An expression, such as 0, 'closed' or price * 1.1")));
    value->setFocus();
    const WhereBox* where = dialog->addField(
        phrase("WHERE"), whereBox(document.where(), document.table().columnNames(), phrase("All rows")));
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
    WhereBox* where =
        dialog->addField(phrase("WHERE"), whereBox(document.where(), document.table().columnNames(),
                                                   phrase("The rows to delete. 1 means all.")));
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
