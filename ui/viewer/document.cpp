#include "ui/viewer/document.h"

#include "core/expr/compose.h"

#include <QJsonArray>

namespace casement::ui {
namespace {

QVariantList sortArgument(const std::vector<SortKey>& keys)
{
    QVariantList list;
    for (const SortKey& key : keys)
        list.append(
            QVariantMap{{"name", key.column}, {"order", key.descending ? "descending" : "ascending"}});
    return list;
}

} // namespace

QJsonObject ViewSettings::toJson() const
{
    return {{"where", where},
            {"sort", QJsonArray::fromVariantList(sortArgument(sort))},
            {"columns", layout.toJson()}};
}

ViewSettings ViewSettings::from(const QJsonObject& object)
{
    ViewSettings settings{object["where"].toString(), {}, ColumnLayout::from(object["columns"].toObject())};
    for (const QJsonValue key : object["sort"].toArray())
        settings.sort.push_back({key["name"].toString(), key["order"] == "descending"});
    return settings;
}

Document::Document(Session& session, const EntryPtr& entry, const ViewSettings& settings, QObject* parent)
    : QObject(parent), m_session(session), m_shown{entry, {}, {}, {View(entry->table)}, View(entry->table)},
      m_wantedEntry(entry), m_wantedWhere(settings.where), m_wantedSort(settings.sort),
      m_layout(settings.layout)
{
    connect(&session, &Session::changed, this, &Document::followCatalog);
    if (!m_wantedWhere.isEmpty() || !m_wantedSort.empty())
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
    Shown next{m_wantedEntry, m_wantedWhere, m_wantedSort};
    if (next.entry->table == entry().table && next.where == where())
        next.filtered = m_shown.filtered;
    const auto work = [next](Progress& progress) -> Result<Shown> {
        Shown shown = next;
        if (!shown.filtered.view.table()) {
            ARROW_ASSIGN_OR_RAISE(shown.filtered, filterRows(shown.entry->table, shown.where, progress));
        }
        ARROW_ASSIGN_OR_RAISE(shown.sorted, sortRows(shown.filtered.view, shown.sort, progress));
        return shown;
    };
    m_job.start(next.sort.empty() ? phrase("Filtering") : phrase("Sorting"), work,
                [this, moved](const Result<Shown>& result) { take(result, moved); });
}

void Document::take(const Result<Shown>& result, bool moved)
{
    if (!result.ok()) {
        // The old view of a table that has changed would be wrong, so that is shown plain.
        const bool outdated = m_wantedEntry != m_shown.entry;
        const QString refused = std::exchange(m_wantedWhere, outdated ? QString() : where());
        m_wantedSort = outdated ? std::vector<SortKey>() : sort();
        if (const View plain(m_wantedEntry->table); outdated)
            take(Shown{m_wantedEntry, {}, {}, {plain}, plain}, false);
        Q_EMIT whereRefused(refused, result.status());
        return;
    }
    const bool otherRows = result->entry->table != entry().table || result->where != where();
    const bool otherOrder = result->sort != sort();
    Jobs::instance().discard(std::exchange(m_shown, *result));
    if (otherRows)
        Q_EMIT filterChanged();
    Q_EMIT viewChanged(moved && (otherRows || otherOrder));
    if (moved)
        Q_EMIT m_session.performed({"table.fetch", {{"table", viewReference()}}}, true);
}

} // namespace casement::ui
