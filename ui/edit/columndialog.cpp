#include "ui/edit/columndialog.h"

#include "ui/filter/wherebox.h"
#include "ui/load/destination.h"
#include "ui/widgets/formdialog.h"
#include "ui/widgets/previewgrid.h"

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

} // namespace casement::ui
