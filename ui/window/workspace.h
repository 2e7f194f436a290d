#pragma once

#include "core/catalog/state.h"
#include "ui/viewer/document.h"

namespace casement::ui {

/// What the window remembers until its next start.
struct Workspace {
    struct Tab {
        QString caslib;
        QString name;
        /// Set for a session table that can be loaded again.
        TableSource source;
        ViewSettings settings;
    };

    QStringList recentFiles;
    QStringList whereHistory;
    std::vector<Tab> tabs;
    int currentTab = 0;
    QByteArray geometry;
    QByteArray panels;
    Qt::ColorScheme scheme = Qt::ColorScheme::Unknown;

    static Workspace read(const QString& home);
    /// Leaves a file of a later version as it is.
    Status write(const QString& home) const;

    void addRecent(const QStringList& paths);
};

} // namespace casement::ui
