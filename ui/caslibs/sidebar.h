#pragma once

#include "ui/caslibs/caslibtree.h"

namespace casement::ui {

class Commands;
class FileBrowser;

/// The caslib tree above the files of its current caslib.
class Sidebar : public QWidget {
    Q_OBJECT

public:
    Sidebar(Session& session, Commands& commands);

    Caslib currentCaslib() const { return m_tree->currentCaslib(); }
    /// Those on this computer, and those of one other caslib.
    void refreshFiles(const QString& alsoRemote = {});

Q_SIGNALS:
    void loadWanted(const QStringList& files, const QVariantMap& importOptions);
    void appendWanted(const QString& target, const casement::ui::Dragged& source);

private:
    void showFileMenu(const Dragged& files, const QPoint& point);

    Session& m_session;
    CaslibTree* m_tree;
    FileBrowser* m_browser;
};

} // namespace casement::ui
