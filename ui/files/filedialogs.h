#pragma once

#include <QWidget>

#include <functional>

namespace casement::ui {

// These return at once, and call back only if the user chooses something.
using PathChosen = std::function<void(const QString&)>;

/// A description and a suffix with its dot.
using FileTypes = QList<std::pair<QString, QString>>;
FileTypes tableFileTypes();

void askForFiles(QWidget* parent, const std::function<void(const QStringList&)>& chosen);
void askForFolder(QWidget* parent, const PathChosen& chosen);
void askWhereToSave(QWidget* parent, const QString& title, const QString& stem, const FileTypes& types,
                    const PathChosen& chosen);

} // namespace casement::ui
