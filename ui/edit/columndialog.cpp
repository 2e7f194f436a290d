#include "ui/edit/columndialogs.h"

#include "core/expr/compose.h"
#include "ui/filter/wherebox.h"
#include "ui/load/destination.h"
#include "ui/widgets/previewgrid.h"

#include <QRegularExpression>

namespace casement::ui {
namespace {

QStringList formatsFor(ColumnType type)
{
    const QStringList all{"COMMA12.",   "COMMA12.2",   "COMMAX12.2", "12.2",    "DOLLAR12.2", "EURO12.2",
                          "PERCENT8.1", "Z8.",         "DATE9.",     "DATE11.", "MMDDYY10.",  "DDMMYY10.",
                          "YYMMDD10.",  "DATETIME20.", "TIME8.",     "HHMM5.",  "$UPCASE."};
    QStringList formats{QString()};
    std::ranges::copy_if(all, std::back_inserter(formats),
                         [&](const QString& format) { return checkFormat(format, {{}, type}).ok(); });
    return formats;
}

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

void openColumnDialog(Document& document, const Column& column, QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("Column %1", excerpt(column.name)), phrase("Change"), parent);
    const QLineEdit* name = dialog->addText(phrase("Name"), column.name);
    const QLineEdit* label = dialog->addText(phrase("Label"), column.label);
    const QComboBox* type = dialog->addChoice(phrase("Type"), typeNames(), typeName(column.type));
    const QComboBox* order = dialog->addChoice(phrase("Date order"), {QString(), "MDY", "DMY", "YMD"});
    const QComboBox* locale = dialog->addChoice(phrase("Numbers as in"), {QString(), "en_US", "de_DE"});
    QComboBox* format = dialog->addChoice(phrase("Format"), formatsFor(column.type));
    format->setEditable(true);
    format->setEditText(column.format);
    QObject::connect(type, &QComboBox::currentTextChanged, format, [=](const QString& chosen) {
        format->clear();
        format->addItems(formatsFor(typeNamed(chosen)));
    });
    const Value example = document.view().rowCount() > 0
                              ? document.view().value(0, document.table().indexOf(column.name))
                              : Value();
    dialog->onChange([=] {
        const ColumnType wanted = typeNamed(type->currentText());
        const bool reads = column.type == ColumnType::Varchar && wanted != column.type;
        dialog->form()->setRowVisible(3, reads && !isNumeric(wanted));
        dialog->form()->setRowVisible(4, reads && isNumeric(wanted));
        dialog->setSummary(
            isMissing(example) || type->currentText() != typeName(column.type)
                ? QString()
                : phrase("Example: %1",
                         excerpt(displayText(example, {{}, column.type, {}, format->currentText()}))));
    });
    dialog->onAccept([=, &document] {
        QVariantMap change{{"name", column.name}};
        for (const auto& [field, old, text] : {std::tuple{"rename", column.name, name->text().trimmed()},
                                               {"label", column.label, label->text()},
                                               {"format", column.format, format->currentText().trimmed()},
                                               {"newType", typeName(column.type), type->currentText()},
                                               {"dateOrder", QString(), order->currentText()},
                                               {"locale", QString(), locale->currentText()}}) {
            if (text != old)
                change[field] = text;
        }
        QVariantMap arguments = referenceTo(document.entry());
        arguments["columns"] = QVariantList{change};
        dialog->submit(document.session(), Action{"table.alterTable", arguments});
    });
    dialog->open();
}

void openComputeDialog(Document& document, QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("Add a computed column"), phrase("Add"), parent);
    const QLineEdit* name = dialog->addText(phrase("Name"), {}, phrase("computed"));
    WhereBox* formula = dialog->addField(phrase("Value"), new WhereBox);
    formula->setColumns(document.table().columnNames());
    formula->setPlaceholderText(
        phrase("paid - billed      or      if score >= 60 then status = 'pass'; else status = 'fail';"));
    auto* preview = new PreviewGrid(*dialog);
    dialog->body()->addWidget(preview);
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
    dialog->resize(860, 520);
    dialog->open();
}

} // namespace casement::ui
