#include "core/catalog/state.h"

#include "core/base/names.h"
#include "core/database/servertable.h"

namespace casement {

Status TableEntry::checkInMemory() const
{
    return onServer ? refuse("%1 is open in place, and this needs its rows in memory. Copy those that you "
                             "need to a new table first.",
                             name)
                    : Status::OK();
}

QStringList CatalogState::caslibNames() const
{
    QStringList names;
    std::ranges::transform(caslibs, std::back_inserter(names), &Caslib::name);
    return names;
}

const Caslib* CatalogState::caslibNamed(const QString& name) const
{
    const auto found =
        std::ranges::find_if(caslibs, [&](const Caslib& caslib) { return sameName(caslib.name, name); });
    return found == caslibs.end() ? nullptr : &*found;
}

EntryPtr CatalogState::tableNamed(const QString& caslib, const QString& name) const
{
    for (const EntryPtr& entry : tables) {
        if (sameName(entry->name, name) && sameName(entry->caslib, caslib))
            return entry;
    }
    return nullptr;
}

Result<Caslib> CatalogState::findCaslib(const QString& name) const
{
    if (const Caslib* caslib = caslibNamed(name.isEmpty() ? active : name))
        return *caslib;
    return refuse("There is no caslib %1.%2", excerpt(name), suggestion(name, caslibNames()));
}

Result<EntryPtr> CatalogState::findTable(const QString& caslib, const QString& name) const
{
    ARROW_ASSIGN_OR_RAISE(const Caslib home, findCaslib(caslib));
    if (EntryPtr entry = tableNamed(home.name, name))
        return entry;
    QStringList names;
    for (const EntryPtr& entry : tables) {
        if (sameName(entry->name, name))
            return refuse("There is no table %1 in caslib %2. There is one in %3.", excerpt(name), home.name,
                          entry->caslib);
        if (entry->caslib == home.name)
            names.append(entry->name);
    }
    return refuse("There is no table %1 in caslib %2.%3", excerpt(name), home.name, suggestion(name, names));
}

std::vector<EntryPtr> CatalogState::tablesIn(const QString& caslib) const
{
    std::vector<EntryPtr> found;
    std::ranges::copy_if(tables, std::back_inserter(found),
                         [&](const EntryPtr& entry) { return sameName(entry->caslib, caslib); });
    std::ranges::sort(found, {}, [](const EntryPtr& entry) { return nameKey(entry->name); });
    return found;
}

QString CatalogState::freeTableName(const QString& caslib, const QString& name,
                                    const QStringList& taken) const
{
    QStringList names = taken;
    for (const EntryPtr& entry : tablesIn(caslib))
        names.append(entry->name);
    return uniqueNames(names << name).last();
}

QStringList CatalogState::openedOn(const db::Database& database, const QString& name) const
{
    QStringList ids;
    for (const EntryPtr& entry : tables) {
        if (entry->onServer && entry->onServer->isSameTable(database, name))
            ids.append(entry->id);
    }
    return ids;
}

void CatalogState::putCaslib(const Caslib& caslib)
{
    if (const Caslib* old = caslibNamed(caslib.name))
        caslibs[old - caslibs.data()] = caslib;
    else
        caslibs.push_back(caslib);
}

void CatalogState::removeCaslib(const QString& name)
{
    for (const EntryPtr& entry : tablesIn(name))
        tables.remove(entry->id);
    if (sameName(active, name))
        active = personalCaslib;
    std::erase_if(caslibs, [gone = name](const Caslib& caslib) { return sameName(caslib.name, gone); });
}

Status CatalogState::checkPlace(const TableEntry& entry) const
{
    ARROW_ASSIGN_OR_RAISE(const Caslib caslib, findCaslib(entry.caslib));
    if (entry.name.trimmed().isEmpty())
        return refuse("A table needs a name.");
    if (const EntryPtr other = tableNamed(caslib.name, entry.name); other && other->id != entry.id)
        return refuse("Caslib %1 already has a table %2.", caslib.name, other->name);
    if (entry.promoted)
        ARROW_RETURN_NOT_OK(entry.checkInMemory());
    if (entry.promoted && !caslib.global)
        return refuse("A promoted table needs a global caslib, and %1 lasts only for this session.",
                      caslib.name);
    return Status::OK();
}

Result<EntryPtr> CatalogState::putTable(TableEntry entry)
{
    ARROW_RETURN_NOT_OK(checkPlace(entry));
    entry.caslib = findCaslib(entry.caslib)->name;
    entry.revision = newId();
    entry.modified = QDateTime::currentDateTime();
    if (entry.id.isEmpty())
        entry.id = newId();
    if (!entry.created.isValid())
        entry.created = entry.modified;
    const EntryPtr stored = std::make_shared<const TableEntry>(std::move(entry));
    tables.insert(stored->id, stored);
    return stored;
}

} // namespace casement
