#include "ui/edit/computedialog.h"

#include "core/expr/compose.h"
#include "ui/filter/wherebox.h"
#include "ui/load/destination.h"
#include "ui/widgets/previewgrid.h"

#include <QRegularExpression>

namespace casement::ui {
namespace {

/// A lone expression is assigned to the name. Anything with a semicolon is a whole program.
QString programFor(const QString& name, const QString& text)
{
    static const QRegularExpression program(R"(;\s*$)");
    return text.contains(program) ? text : expr::quoteName(name) + " = " + text + u';';
}

Result<PreviewGrid::Content> previewComputed(const View& view, const QString& program, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const TablePtr sample, view.slice(0, 200).toTable(progress));
    ARROW_ASSIGN_OR_RAISE(const TablePtr computed, addComputedColumns(sample, program, {}, progress));
    // The new columns, then those that they are made from.
    std::vector<int> columns;
    for (int column = sample->columnCount(); column < computed->columnCount(); ++column)
        columns.push_back(column);
    const QStringList used = expr::namesIn(program);
    for (int column = 0; column < sample->columnCount(); ++column) {
        if (program.isEmpty() || used.contains(sample->column(column).name, Qt::CaseInsensitive))
            columns.push_back(column);
    }
    return PreviewGrid::Content{View(computed).select(columns)};
}

} // namespace

void openComputeDialog(Document& document, QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("Add a computed column"), phrase("Add"), parent);
    const QLineEdit* name = dialog->addText(phrase("Name"), {}, phrase("computed"));
    WhereBox* formula = dialog->addField(
        phrase("Value"),
        whereBox(
            {}, document.table().columnNames(),
            phrase("paid - billed      or      if score >= 60 then status = 'pass'; else status = 'fail';")));
    PreviewGrid* preview = addPreview(*dialog);
    const auto program = [=] {
        return formula->text().trimmed().isEmpty()
                   ? QString()
                   : programFor(name->text().trimmed().isEmpty() ? name->placeholderText()
                                                                 : name->text().trimmed(),
                                formula->text());
    };
    dialog->onChange([=, &document] {
        preview->compute([view = document.view(), text = program()](Progress& progress) {
            return previewComputed(view, text, progress);
        });
    });
    dialog->onAccept([=, &document] {
        if (program().isEmpty())
            return;
        const TableEntry& entry = document.entry();
        QVariantMap casOut = referenceTo(entry);
        casOut.insert({{"replace", true}, {"promote", entry.promoted}});
        dialog->submit(document.session(),
                       Action{"table.copyTable",
                              {{"table", withText(referenceTo(entry), "computedVarsProgram", program())},
                               {"casOut", casOut}}});
    });
    dialog->open();
}

} // namespace casement::ui
