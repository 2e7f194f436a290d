#include "ui/window/settingsdialog.h"

#include "core/catalog/settings.h"
#include "ui/files/filedialogs.h"
#include "ui/widgets/formdialog.h"

#include <QFormLayout>
#include <QLineEdit>

namespace casement::ui {

void openSettingsDialog(const Session& session, QWidget* parent)
{
    auto* dialog = new FormDialog(phrase("Settings"), phrase("Save"), parent);
    const QString& home = session.home();
    const QVariantMap stored = readSettings(home).ValueOr(QVariantMap());
    const MemoryPolicy usual = MemoryPolicy::usual(home);
    const auto addSetting = [&](const QString& name, const QString& label, const QString& hint) {
        QLineEdit* field = dialog->addText(label, stored[name].toString(), hint);
        QLabel* help = noteLabel(phrase(findParameter(settingParameters(), name)->help));
        // A wrapped one is cut off when a message appears.
        help->setWordWrap(false);
        dialog->form()->addRow({}, help);
        return field;
    };
    const QLineEdit* budget =
        addSetting("memoryBudget", phrase("Memory budget"),
                   phrase("%1, which is half of this computer's", byteSize(usual.budget)));
    QLineEdit* folder = addSetting("cacheFolder", phrase("Cache folder"), usual.cacheFolder);
    dialog->addButton(phrase("Choose folder…"),
                      [=] { askForFolder(dialog, [=](const QString& path) { folder->setText(path); }); });
    const MemoryUse use = memoryUse();
    dialog->body()->addWidget(plainLabel(phrase("Tables now take %1 of memory and %2 of cache.",
                                                byteSize(use.inMemory), byteSize(use.inCache))));

    dialog->onAccept([=, job = std::make_shared<Job>()] {
        QVariantMap settings{{"memoryBudget", budget->text().trimmed()}, {"cacheFolder", folder->text()}};
        settings.removeIf([](const auto& setting) { return setting.value().toString().isEmpty(); });
        job->start(
            {}, [=](Progress&) { return writeSettings(home, settings); },
            [=](const Status& status) {
                status.ok() ? dialog->done(QDialog::Accepted) : dialog->message().say(status);
            });
    });
    dialog->setMinimumWidth(dialog->form()->sizeHint().width() + 24);
    dialog->open();
}

} // namespace casement::ui
