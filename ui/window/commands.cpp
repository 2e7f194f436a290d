#include "ui/window/commands.h"

#include "ui/theme/icons.h"
#include "ui/viewer/tabletab.h"
#include "ui/widgets/widgets.h"

#include <QMenu>

namespace casement::ui {

QAction* Commands::add(const Look& look, const Handler& run)
{
    auto* action = new QAction(icon(look.icon), phrase(look.text), &m_window);
    action->setObjectName(look.id);
    action->setShortcuts(QKeySequence::listFromString(look.keys));
    action->setToolTip(phrase("%1 (%2)", action->iconText().remove(u'…'),
                              action->shortcut().toString(QKeySequence::NativeText)));
    QObject::connect(action, &QAction::triggered, &m_window, run);
    m_window.addAction(action);
    return m_all.emplace_back(action);
}

QAction* Commands::addForTab(const Look& look, const std::function<void(TableTab&)>& run)
{
    QAction* action = add(look, [this, run] { run(*m_tab); });
    action->setEnabled(m_tab);
    return m_forTab.emplace_back(action);
}

QAction* Commands::addForMemory(const Look& look, const std::function<void(TableTab&)>& run)
{
    return addForTab(look, [run](TableTab& tab) {
        if (const Status here = tab.document().entry().checkInMemory(); here.ok())
            run(tab);
        else
            Q_EMIT tab.document().session().failed(messageOf(here));
    });
}

void Commands::setCurrentTab(TableTab* tab)
{
    m_tab = tab;
    for (QAction* action : std::as_const(m_forTab))
        action->setEnabled(tab);
}

QAction* Commands::find(const QString& id) const
{
    const auto found = std::ranges::find(m_all, id, &QAction::objectName);
    if (found == m_all.end())
        qFatal() << "No command" << id;
    return *found;
}

void Commands::fill(QWidget& menu, const QStringList& ids) const
{
    for (const QString& id : ids) {
        QAction* action = id.isEmpty() ? new QAction(&menu) : find(id);
        action->setSeparator(id.isEmpty());
        menu.addAction(action);
    }
}

void Commands::popUp(const QStringList& ids, const QPoint& point) const
{
    QMenu* menu = popupMenu(&m_window);
    fill(*menu, ids);
    menu->popup(point);
}

} // namespace casement::ui
