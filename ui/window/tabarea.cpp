#include "ui/window/tabarea.h"

#include "ui/load/loaddialog.h"
#include "ui/load/loadrequest.h"
#include "ui/theme/icons.h"
#include "ui/viewer/tabletab.h"
#include "ui/window/commands.h"

#include <QTabBar>

namespace casement::ui {

TabArea::TabArea(Session& session, Commands& commands, Workspace& workspace)
    : m_session(session), m_commands(commands), m_workspace(workspace)
{
    setAccessibleName(phrase("Open tables"));
    setDocumentMode(true);
    setMovable(true);
    tabBar()->setFocusPolicy(Qt::NoFocus);
    connect(this, &QTabWidget::currentChanged, this, [this] { m_commands.setCurrentTab(currentTab()); });
    connect(&session, &Session::changed, this, &TabArea::followCatalog);
    connect(&session, &Session::tableWanted, this, &TabArea::showTable);
}

TableTab* TabArea::tabAt(int index) const
{
    return static_cast<TableTab*>(widget(index));
}

TableTab* TabArea::currentTab() const
{
    return tabAt(currentIndex());
}

TableTab* TabArea::tabFor(const EntryPtr& entry, const ViewSettings& settings)
{
    for (int index = 0; index < count(); ++index) {
        if (tabAt(index)->document().entry().id == entry->id)
            return tabAt(index);
    }
    auto* tab = new TableTab(m_session, m_commands, entry, settings, m_workspace.whereHistory);
    QToolButton* close = iconButton("close", phrase("Close tab"), [=, this] { closeTab(tab); });
    close->setFixedSize(18, 18);
    close->setFocusPolicy(Qt::NoFocus);
    tabBar()->setTabButton(addTab(tab, {}), QTabBar::RightSide, close);
    followCatalog();
    return tab;
}

void TabArea::showTable(const QString& id)
{
    if (const EntryPtr entry = m_session.state().tables.value(id)) {
        setCurrentWidget(tabFor(entry, m_closed.take(id)));
        currentTab()->setFocus();
    }
}

void TabArea::closeTab(TableTab* tab)
{
    m_closed.insert(tab->document().entry().id, tab->document().settings());
    removeTab(indexOf(tab));
    tab->deleteLater();
}

void TabArea::followCatalog()
{
    const CatalogState& state = m_session.state();
    for (int index = count() - 1; index >= 0; --index) {
        const EntryPtr entry = state.tables.value(tabAt(index)->document().entry().id);
        if (!entry) {
            closeTab(tabAt(index));
            continue;
        }
        setTabText(index, plainCaption(entry->name) + (state.isUnsaved(*entry) ? " •" : ""));
        setTabIcon(index, icon(entry->promoted ? "promoted" : "table"));
        setTabToolTip(index, plainTip(state.isUnsaved(*entry) ? phrase("%1, not saved", fullName(*entry))
                                                              : fullName(*entry)));
    }
}

void TabArea::restore()
{
    restoreTab(0);
}

/// One after another, so that the tabs keep their order.
void TabArea::restoreTab(int index)
{
    m_restored = index;
    if (index == std::ssize(m_workspace.tabs))
        return;
    const Workspace::Tab saved = m_workspace.tabs[index];
    const auto open = [=, this](const EntryPtr& entry) {
        const bool undisturbed = count() <= index;
        TableTab* tab = tabFor(entry, saved.settings);
        if (index == m_workspace.currentTab && undisturbed)
            showTable(tab->document().entry().id);
    };
    const CatalogState& state = m_session.state();
    if (saved.source.files.isEmpty()) {
        if (const EntryPtr entry = state.tableNamed(saved.caslib, saved.name))
            open(entry);
        restoreTab(index + 1);
        return;
    }
    const QString caslib = state.caslibNamed(saved.caslib) ? saved.caslib : personalCaslib;
    const QVariantMap casOut{{"caslib", caslib}, {"name", state.freeTableName(caslib, saved.name)}};
    m_session.perform(
        loadRequest(saved.source, {{casOut}}),
        [=](const Outcome& outcome) {
            if (outcome.entry)
                open(outcome.entry);
        },
        [=, this](const Status& status) {
            if (!status.ok() && !status.IsCancelled())
                Q_EMIT m_session.failed(phrase("%1 was not opened again. %2", saved.name, messageOf(status)));
            restoreTab(index + 1);
        });
}

void TabArea::remember() const
{
    std::vector<Workspace::Tab> tabs;
    for (int index = 0; index < count(); ++index) {
        const Document& document = tabAt(index)->document();
        const TableEntry& entry = document.entry();
        if (index == currentIndex())
            m_workspace.currentTab = static_cast<int>(tabs.size());
        // A remote source is known at the next start only if its caslib is.
        const Caslib* from = m_session.state().caslibNamed(entry.source.caslib);
        const bool reachable = !splitAddress(entry.source.files.value(0)) || (from && from->global);
        // A changed table would come back under its name without its changes.
        if (entry.promoted || (reachable && !entry.source.files.isEmpty() && entry.modified == entry.created))
            tabs.push_back({entry.caslib, entry.name, entry.promoted ? TableSource() : entry.source,
                            document.settings()});
    }
    tabs.insert(tabs.end(), m_workspace.tabs.begin() + m_restored, m_workspace.tabs.end());
    m_workspace.tabs = std::move(tabs);
}

} // namespace casement::ui
