#pragma once

#include "ui/widgets/widgets.h"

#include <QAction>

namespace casement::ui {

class TableTab;

/// Every command once, under an id. Menus, the toolbar, shortcuts and the palette all show these.
class Commands {
public:
    struct Look {
        QString id;
        const char* text;
        /// With "; " between alternatives.
        QString keys;
        QString icon;
    };

    explicit Commands(QWidget& window) : m_window(window) {}

    QAction* add(const Look& look, const Handler& run);
    /// Enabled only while a table is open.
    QAction* addForTab(const Look& look, const std::function<void(TableTab&)>& run);
    /// The same for what cannot be done to a table that is open in place, and says so then.
    QAction* addForMemory(const Look& look, const std::function<void(TableTab&)>& run);
    void setCurrentTab(TableTab* tab);

    const QList<QAction*>& all() const { return m_all; }
    QAction* find(const QString& id) const;
    void trigger(const QString& id) const { find(id)->trigger(); }

    /// An empty id is a separator.
    void fill(QWidget& menu, const QStringList& ids) const;
    void popUp(const QStringList& ids, const QPoint& point) const;

private:
    QWidget& m_window;
    QList<QAction*> m_all;
    QList<QAction*> m_forTab;
    TableTab* m_tab = nullptr;
};

} // namespace casement::ui
