#pragma once

#include "ui/viewer/document.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace casement::ui {

/// Tells when the files that a table was loaded from have been written since.
class SourceWatcher : public QObject {
    Q_OBJECT

public:
    explicit SourceWatcher(Document& document);

Q_SIGNALS:
    /// The changed file, or nothing once the table is up to date again.
    void changed(const QString& fileName);

private:
    void check();

    Document& m_document;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
    Job m_checking;
    QDateTime m_told;
};

} // namespace casement::ui
