#pragma once

#include "ui/session/session.h"
#include "ui/window/commands.h"
#include "ui/window/tabarea.h"

#include <QMainWindow>

class QSplitter;

namespace casement::ui {

class Banner;
class HistoryPanel;
class Sidebar;

class MainWindow : public QMainWindow {
public:
    /// Offers to load `files`, if there are any.
    explicit MainWindow(const QString& home, const QStringList& files = {});
    ~MainWindow() override;

    /// Shows the load dialog for them.
    void openFiles(const QStringList& paths, const QVariantMap& importOptions = {});

    Session& session() { return m_session; }
    Commands& commands() { return m_commands; }
    const Workspace& workspace() const { return m_workspace; }
    TabArea& tabs() const { return *m_tabs; }
    Sidebar& sidebar() const { return *m_sidebar; }
    HistoryPanel& history() const { return *m_history; }
    Banner& message() const { return *m_message; }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void connectSidebar();

    Session m_session;
    Commands m_commands{*this};
    Workspace m_workspace;
    TabArea* m_tabs = nullptr;
    Sidebar* m_sidebar = nullptr;
    HistoryPanel* m_history = nullptr;
    Banner* m_message = nullptr;
    QSplitter* m_panels = nullptr;
    bool m_mayLoseWork = false;
};

} // namespace casement::ui
