#include "ui/files/filedialogs.h"

#include "core/formats/save.h"

#include <QFileDialog>

namespace casement::ui {
namespace {

QFileDialog* fileDialog(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                        const std::function<void(const QStringList&)>& chosen)
{
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, chosen, Qt::QueuedConnection);
    return dialog;
}

} // namespace

FileTypes tableFileTypes()
{
    FileTypes types;
    for (const SaveFormat& format : saveFormats())
        types.emplace_back(phrase(format.description), format.suffix);
    return types;
}

void askForFiles(QWidget* parent, const std::function<void(const QStringList&)>& chosen)
{
    fileDialog(parent, phrase("Choose files"), QFileDialog::ExistingFiles, chosen)->open();
}

void askForFolder(QWidget* parent, const PathChosen& chosen)
{
    fileDialog(parent, phrase("Choose a folder"), QFileDialog::Directory, [=](const QStringList& paths) {
        chosen(paths.front());
    })->open();
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& stem, const FileTypes& types,
                    const PathChosen& chosen)
{
    QFileDialog* dialog = fileDialog(parent, title, QFileDialog::AnyFile,
                                     [=](const QStringList& paths) { chosen(paths.front()); });
    QStringList filters;
    for (const auto& [description, suffix] : types)
        filters.append(QString("%1 (*%2)").arg(description, suffix));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(types.front().second);
    // With no suffix in the name, the chosen type gives it.
    dialog->selectFile(QString(stem).replace(u'/', u'_').replace(u'.', u'_'));
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [=](const QString& filter) {
        dialog->setDefaultSuffix(types.value(filters.indexOf(filter)).second);
    });
    dialog->open();
}

} // namespace casement::ui
