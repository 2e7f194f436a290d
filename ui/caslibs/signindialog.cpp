#include "ui/caslibs/signindialog.h"

#include "ui/caslibs/sourcefields.h"

namespace casement::ui {

void openSignInDialog(const DataSource& source, QWidget* parent, const Handler& done)
{
    auto* dialog =
        new FormDialog(phrase("Sign in to %1", phrase(source.kind().title)), phrase("Sign in"), parent);
    const SourceFields fields(*dialog, secretsOf(source.kind()), source);
    dialog->setSummary(phrase("This is kept only until you quit."));
    dialog->onAccept([=] {
        const QVariantMap secrets = fields.values();
        for (const QString& name : secretsOf(source.kind()))
            source.remember(name, secrets[name].toString());
        dialog->done(QDialog::Accepted);
        done();
    });
    dialog->resize(560, 0);
    dialog->open();
}

} // namespace casement::ui
