#pragma once

#include "ui/window/workspace.h"

#include <QTabWidget>

namespace casement::ui {

class Commands;
class TableTab;

/// A tab for each open table.
class TabArea : public QTabWidget {
    Q_OBJECT

public:
    TabArea(Session& session, Commands& commands, Workspace& workspace);

    TableTab* currentTab() const;
    void showTable(const QString& id);
    void closeTab(TableTab* tab);
    void cycle(int by) { setCurrentIndex((currentIndex() + by + count()) % count()); }

    /// Opens the workspace's tabs, loading their files again where needed.
    void restore();
    void remember() const;

private:
    TableTab* tabAt(int index) const;
    TableTab* tabFor(const EntryPtr& entry, const ViewSettings& settings);
    void restoreTab(int index);
    void followCatalog();

    Session& m_session;
    Commands& m_commands;
    Workspace& m_workspace;
    /// By table, so that a tab that is opened again looks as it did.
    QHash<QString, ViewSettings> m_closed;
    /// The workspace's first tab that is not open yet.
    int m_restored = 0;
};

} // namespace casement::ui
