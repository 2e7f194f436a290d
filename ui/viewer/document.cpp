#include "ui/viewer/document.h"

#include "core/expr/compose.h"

namespace casement::ui {

Document::Document(Session& session, const EntryPtr& entry, const ViewSettings& settings, QObject* parent)
    : QObject(parent), m_session(session), m_shown(ShownRows::plain(entry)), m_wantedEntry(entry),
      m_wantedWhere(settings.where), m_wantedSort(settings.sort), m_layout(settings.layout)
{
    connect(&session, &Session::changed, this, &Document::followCatalog);
    connect(&session, &Session::changedOnServer, this, [this](const QString& id) {
        if (id == m_wantedEntry->id) {
            m_stale = true;
            prepare(false);
        }
    });
    m_scrolling.setSingleShot(true);
    m_scrolling.setInterval(120);
    connect(&m_scrolling, &QTimer::timeout, this, &Document::fetchPage);
    if (!m_wantedWhere.isEmpty() || !m_wantedSort.empty() || entry->onServer)
        prepare(false);
}

Document::~Document()
{
    Jobs::instance().discard(std::move(m_shown));
}

void Document::followCatalog()
{
    const EntryPtr newest = m_session.state().tables.value(entry().id);
    if (newest && std::exchange(m_wantedEntry, newest) != newest)
        prepare(false);
}

void Document::setWhere(const QString& where)
{
    m_wantedWhere = where.trimmed();
    prepare(true);
}

void Document::addCondition(const QString& condition)
{
    QStringList conditions = expr::splitConditions(where()) << condition;
    conditions.removeDuplicates();
    setWhere(expr::joinConditions(conditions));
}

void Document::setSort(const std::vector<SortKey>& sort)
{
    m_wantedSort = sort;
    prepare(true);
}

void Document::sortBy(const QString& column, bool keepOthers, std::optional<bool> descending)
{
    std::vector<SortKey> keys = m_wantedSort;
    if (!keepOthers)
        std::erase_if(keys, [&](const SortKey& key) { return key.column != column; });
    const auto old = std::ranges::find(keys, column, &SortKey::column);
    if (old == keys.end())
        keys.push_back({column, descending.value_or(false)});
    else if (descending || !old->descending)
        old->descending = descending.value_or(true);
    else
        keys.erase(old);
    setSort(keys);
}

void Document::wantRows(int64_t first, int64_t end)
{
    if (m_paging.isRunning() && ShownRows::pageAround(m_wantedTop).holds({first, end}))
        return;
    m_paging.cancel();
    m_wantedTop = first;
    if (shown().known.holds({first, end}))
        m_scrolling.stop();
    else
        m_scrolling.start();
}

void Document::fetchPage()
{
    m_paging.start(
        phrase("Fetching rows"),
        [shown = m_shown, top = m_wantedTop](Progress& progress) { return shown.completed(top, progress); },
        [this](const Result<ShownRows>& result) {
            if (result.ok() && result->sorted.known.holds(m_wantedTop)) {
                m_shown = *result;
                Q_EMIT pageChanged();
            } else if (!result.status().IsCancelled()) {
                Q_EMIT m_session.failed(
                    result.ok() ? phrase("%1 has changed on the server. Reload it with F5.", entry().name)
                                : messageOf(result.status()));
            }
        });
}

void Document::setLayout(const ColumnLayout& layout)
{
    m_layout = layout;
    Q_EMIT layoutChanged();
}

QVariantMap Document::viewReference() const
{
    QVariantMap reference = rowsReference();
    if (!sort().empty())
        reference["orderBy"] = sortArgument(sort());
    if (const QStringList names = namesOf(table(), m_layout.shown(table())); names != table().columnNames())
        reference["vars"] = names;
    return reference;
}

void Document::prepare(bool moved)
{
    std::erase_if(m_wantedSort,
                  [&](const SortKey& key) { return m_wantedEntry->table->indexOf(key.column) < 0; });
    ShownRows next{m_wantedEntry, m_wantedWhere, m_wantedSort};
    const bool sameTable = next.entry->table == entry().table && !m_stale;
    next.total = sameTable ? rowCount() : -1;
    if (sameTable && next.where == where()) {
        next.rows = rows();
        next.notes = notes();
    }
    m_job.start(
        !next.sort.empty()      ? phrase("Sorting")
        : !next.where.isEmpty() ? phrase("Filtering")
                                : phrase("Fetching rows"),
        [next](Progress& progress) { return next.completed(0, progress); },
        [this, moved](const Result<ShownRows>& result) { take(result, moved); });
}

void Document::take(const Result<ShownRows>& result, bool moved)
{
    if (!result.ok()) {
        // The old view of a table that has changed would be wrong, so that is shown plain.
        const bool outdated = m_wantedEntry != m_shown.entry;
        const QString refused = std::exchange(m_wantedWhere, outdated ? QString() : where());
        m_wantedSort = outdated ? std::vector<SortKey>() : sort();
        if (outdated)
            take(ShownRows::plain(m_wantedEntry), false);
        else if (rowCount() < 0)
            Q_EMIT viewChanged(false);
        Q_EMIT whereRefused(refused, result.status());
        return;
    }
    const bool otherRows =
        std::exchange(m_stale, false) || result->entry->table != entry().table || result->where != where();
    m_paging.cancel();
    m_scrolling.stop();
    const bool otherOrder = result->sort != sort();
    Jobs::instance().discard(std::exchange(m_shown, *result));
    if (otherRows)
        Q_EMIT filterChanged();
    Q_EMIT viewChanged(moved && (otherRows || otherOrder));
    if (moved)
        Q_EMIT m_session.performed({"table.fetch", {{"table", viewReference()}}}, true);
}

} // namespace casement::ui
