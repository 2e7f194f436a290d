#include "ui/viewer/sourcewatcher.h"

namespace casement::ui {

SourceWatcher::SourceWatcher(Document& document) : QObject(&document), m_document(document)
{
    m_settling.setSingleShot(true);
    m_settling.setInterval(300);
    connect(&m_settling, &QTimer::timeout, this, &SourceWatcher::check);
    const auto checkSoon = [this] { m_settling.start(); };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, checkSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, checkSoon);
    connect(&document, &Document::filterChanged, this, &SourceWatcher::check);
    check();
}

void SourceWatcher::check()
{
    constexpr qsizetype mostWatched = 100;
    const TableSource source = m_document.entry().source;
    const auto newestFile = [files = source.files](Progress&) {
        QFileInfo newest;
        for (const QFileInfo& file : QFileInfoList(files.begin(), files.end())) {
            if (file.lastModified() > newest.lastModified())
                newest = file;
        }
        return newest;
    };
    m_checking.start({}, newestFile, [this, source](const QFileInfo& newest) {
        // A file that is replaced drops out of the watch. Its folder tells when it is back.
        if (newest.exists())
            m_watcher.addPaths(source.files.mid(0, mostWatched) << newest.path());
        if (!newest.exists() || newest.lastModified() == source.modified)
            Q_EMIT changed({});
        else if (std::exchange(m_told, newest.lastModified()) != m_told)
            Q_EMIT changed(newest.fileName());
    });
}

} // namespace casement::ui
