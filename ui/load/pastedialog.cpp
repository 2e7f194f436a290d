#include "ui/load/pastedialog.h"

#include "core/actions/filesource.h"
#include "core/formats/load.h"
#include "ui/load/destination.h"
#include "ui/load/optionsform.h"
#include "ui/theme/theme.h"
#include "ui/widgets/previewgrid.h"

#include <QApplication>
#include <QClipboard>
#include <QPlainTextEdit>

namespace casement::ui {

void openPasteDialog(Session& session, QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("New table from pasted text"), phrase("Make table"), parent);
    auto* text = named(new QPlainTextEdit(QApplication::clipboard()->text()), phrase("Text"));
    text->setFont(codeFont());
    text->setLineWrapMode(QPlainTextEdit::NoWrap);
    text->setPlaceholderText(phrase("Paste cells from a spreadsheet, or any delimited text."));
    dialog->watch(text);
    auto* preview = new PreviewGrid(*dialog);
    auto* options = new OptionsForm(*dialog, {}, OptionsForm::AllFolded);
    dialog->body()->insertLayout(0, stack({text, preview, options}), 1);
    const Destination destination(*dialog, session, phrase("pasted"));

    dialog->onChange([=] {
        preview->compute([data = text->toPlainText(),
                          given = options->options()](Progress& progress) -> Result<PreviewGrid::Content> {
            if (data.trimmed().isEmpty())
                return PreviewGrid::Content();
            ARROW_ASSIGN_OR_RAISE(ImportOptions checked, ImportOptions::from(given));
            checked.encoding = "UTF-8";
            ARROW_ASSIGN_OR_RAISE(const Import import,
                                  loadBytes(data.toStdString(), phrase("pasted text"), checked, progress));
            return PreviewGrid::Content{View(import.table), import.report->account(),
                                        actions::loadNotes(*import.report).value(0)};
        });
    });
    dialog->onAccept([=, &session] {
        dialog->submit(session,
                       Action{"table.upload",
                              {{"data", text->toPlainText()},
                               {"importOptions", options->options()},
                               {"casOut", destination.casOut()}}},
                       session.showing());
    });
    dialog->resize(860, 620);
    dialog->open();
}

} // namespace casement::ui
