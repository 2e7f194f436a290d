#include "core/catalog/store.h"

#include "core/base/system.h"
#include "core/catalog/manifest.h"
#include "core/catalog/storedjson.h"

#include <QJsonArray>

namespace casement {
namespace {

const QString caslibsFile = "caslibs.json";
const QString manifestFile = "manifest.json";
/// Marks a table's folder from its making until its manifest is there, and again while it is removed.
const QString unfinishedFile = "unfinished";

std::vector<Caslib> storedCaslibs(const CatalogState& state)
{
    std::vector<Caslib> caslibs = state.caslibs;
    std::erase_if(caslibs, [](const Caslib& caslib) { return !caslib.global || caslib.isPersonal(); });
    return caslibs;
}

QMap<QString, EntryPtr> promotedTables(const CatalogState& state)
{
    QMap<QString, EntryPtr> tables = state.tables;
    tables.removeIf([](const auto& item) { return !item.value()->promoted; });
    return tables;
}

Status markUnfinished(const QDir& folder)
{
    QFile mark(folder.filePath(unfinishedFile));
    return folder.mkpath(".") && mark.open(QIODevice::WriteOnly)
               ? Status::OK()
               : refuse("%1 cannot be written: %2.", folder.path(), mark.errorString());
}

} // namespace

Caslib Store::personal() const
{
    constexpr auto ownerOnly = QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner;
    m_home.mkpath(".");
    m_home.mkdir(personalCaslib, ownerOnly);
    m_home.mkdir("tables", ownerOnly);
    return {personalCaslib, phrase("Personal files and tables"), m_home.filePath(personalCaslib), true, true};
}

QStringList Store::storedIds() const
{
    return folderOf({}).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
}

bool Store::refresh(CatalogState& state)
{
    QStringList warnings;
    const auto changedOrWarn = [&](const Result<bool>& changed, const QString& path) {
        if (!changed.ok())
            warnings.append(
                phrase("%1 was not opened, and is left as it is. %2", path, messageOf(changed.status())));
        return changed.ValueOr(false);
    };
    const Result<bool> caslibsChanged = refreshCaslibs(state);
    m_caslibsFault = caslibsChanged.status();
    bool changed = changedOrWarn(caslibsChanged, m_home.filePath(caslibsFile));

    // Tables that are gone come first, as a new one may have taken the name.
    QStringList ids = m_seenTables.keys();
    std::ranges::partition(ids, [&](const QString& id) { return !folderOf(id).exists(manifestFile); });
    ids += storedIds();
    ids.removeDuplicates();
    for (const QString& id : std::as_const(ids))
        changed |= changedOrWarn(refreshTable(state, id), folderOf(id).path());
    return std::exchange(state.warnings, warnings) != warnings || changed;
}

Result<bool> Store::refreshCaslibs(CatalogState& state)
{
    ARROW_ASSIGN_OR_RAISE(const QByteArray bytes, readStored(m_home.filePath(caslibsFile)));
    if (bytes == m_seenCaslibs)
        return false;
    ARROW_ASSIGN_OR_RAISE(const QJsonObject object, bytes.isEmpty() ? QJsonObject() : parseStored(bytes));
    m_seenCaslibs = bytes;
    // One that another program dropped stays for this session, with its session tables.
    for (Caslib& caslib : state.caslibs)
        caslib.global = caslib.isPersonal();
    for (const QJsonValue stored : object["caslibs"].toArray()) {
        const Caslib caslib{
            stored["name"].toString(),  stored["description"].toString(),
            stored["path"].toString(),  true,
            stored["subdirs"].toBool(), DataSource(stored["dataSource"].toObject().toVariantMap())};
        state.putCaslib(caslib);
    }
    return true;
}

Result<bool> Store::refreshTable(CatalogState& state, const QString& id)
{
    const QDir folder = folderOf(id);
    ARROW_ASSIGN_OR_RAISE(const QByteArray bytes, readStored(folder.filePath(manifestFile)));
    if (bytes.isEmpty()) {
        if (m_seenTables.remove(id))
            return state.tables.remove(id) > 0;
        if (folder.exists(unfinishedFile) || folder.exists(manifestFile) || folder.isEmpty())
            return false;
        return refuse("Its manifest is gone.");
    }
    if (bytes == m_seenTables.value(id).manifest)
        return false;
    const Status opened = openTable(state, id, bytes);
    if (opened.ok())
        return true;
    // Another program may have replaced the segments meanwhile.
    if (readStored(folder.filePath(manifestFile)).ValueOr(bytes) != bytes)
        return refreshTable(state, id);
    // A change to the older revision in memory would overwrite this one.
    if (m_seenTables.remove(id))
        state.tables.remove(id);
    return opened;
}

Status Store::openTable(CatalogState& state, const QString& id, const QByteArray& bytes)
{
    ARROW_ASSIGN_OR_RAISE(const QJsonObject object, parseStored(bytes));
    ARROW_ASSIGN_OR_RAISE(Manifest manifest, Manifest::from(object));
    const std::vector<Segment> open = m_seenTables.value(id).segments;
    for (Segment& segment : manifest.segments) {
        if (const auto same = std::ranges::find(open, segment.file, &Segment::file); same != open.end())
            segment.stored = same->stored;
    }
    TableEntry& entry = manifest.entry;
    entry.id = id;
    if (const EntryPtr other = state.tableNamed(entry.caslib, entry.name); other && !other->promoted) {
        TableEntry moved = *other;
        moved.name = state.freeTableName(moved.caslib, moved.name);
        ARROW_RETURN_NOT_OK(state.putTable(moved));
    }
    const QString place = phrase("Table %1", entry.name);
    ARROW_RETURN_NOT_OK(within(place, state.checkPlace(entry)));
    ARROW_RETURN_NOT_OK(
        within(place, openSegments(manifest.columns, manifest.segments, folderOf(id)).Value(&entry.table)));
    state.tables.insert(id, std::make_shared<const TableEntry>(entry));
    m_seenTables.insert(id, {bytes, manifest.segments});
    return Status::OK();
}

bool Store::needsWriting(const CatalogState& before, const CatalogState& after)
{
    return storedCaslibs(before) != storedCaslibs(after) || promotedTables(before) != promotedTables(after);
}

Result<std::unique_ptr<QLockFile>> Store::lock(const Progress& progress) const
{
    auto lock = std::make_unique<QLockFile>(m_home.filePath("lock"));
    // A program may be killed before it has put its name in the lock. The lock of one that still runs is not
    // taken however old it is, as the system holds it too.
    lock->setStaleLockTime(std::chrono::milliseconds(500));
    while (!lock->tryLock(std::chrono::milliseconds(50))) {
        if (lock->error() != QLockFile::LockFailedError)
            return refuse("%1 cannot be written.", m_home.path());
        ARROW_RETURN_NOT_OK(progress.check());
    }
    return lock;
}

Status Store::write(const CatalogState& before, const CatalogState& after, Progress& progress)
{
    const QMap<QString, EntryPtr> old = promotedTables(before);
    const QMap<QString, EntryPtr> wanted = promotedTables(after);
    const std::vector<Caslib> caslibs = storedCaslibs(after);
    if (caslibs != storedCaslibs(before))
        ARROW_RETURN_NOT_OK(within(m_home.filePath(caslibsFile), m_caslibsFault));

    // In this order no stored table is ever without its caslib.
    for (const QString& id : old.keys()) {
        if (wanted.contains(id))
            continue;
        ARROW_RETURN_NOT_OK(markUnfinished(folderOf(id)));
        if (!folderOf(id).remove(manifestFile))
            return refuse("%1 cannot be removed.", folderOf(id).path());
        m_seenTables.remove(id);
    }
    if (caslibs != storedCaslibs(before))
        ARROW_RETURN_NOT_OK(writeCaslibs(caslibs));
    Status written;
    for (const EntryPtr& entry : wanted) {
        if (written.ok() && entry != old.value(entry->id))
            written = writeTable(*entry, progress);
    }
    for (const QString& id : storedIds())
        removeLeftovers(id);
    return written;
}

Status Store::writeCaslibs(const std::vector<Caslib>& caslibs)
{
    QJsonArray list;
    for (const Caslib& caslib : caslibs)
        list.append(QJsonObject{{"name", caslib.name},
                                {"description", caslib.description},
                                {"dataSource", QJsonObject::fromVariantMap(caslib.source.values())},
                                {"path", caslib.path},
                                {"subdirs", caslib.subdirs}});
    return writeStored(m_home.filePath(caslibsFile), {{"caslibs", list}}).Value(&m_seenCaslibs);
}

Status Store::writeTable(const TableEntry& entry, Progress& progress)
{
    const QDir folder = folderOf(entry.id);
    if (!folder.exists(manifestFile)) {
        ARROW_RETURN_NOT_OK(markUnfinished(folder));
        syncFolder(folderOf({}).path());
    }
    Manifest manifest{entry, entry.table->columns()};
    ARROW_ASSIGN_OR_RAISE(
        manifest.segments,
        writeSegments(*entry.table, m_seenTables.value(entry.id).segments, folder, progress));
    ARROW_ASSIGN_OR_RAISE(const QByteArray bytes,
                          writeStored(folder.filePath(manifestFile), manifest.toJson()));
    m_seenTables.insert(entry.id, {bytes, manifest.segments});
    return Status::OK();
}

/// Of older revisions, and of writes that failed or were killed. A table that did not open is not touched.
void Store::removeLeftovers(const QString& id) const
{
    QDir folder = folderOf(id);
    const auto seen = m_seenTables.find(id);
    if (seen == m_seenTables.end()) {
        if (folder.exists(unfinishedFile) && !folder.exists(manifestFile)) {
            // The mark goes last, or else a kill could leave what looks like a damaged table.
            for (const QString& file : folder.entryList(QDir::Files)) {
                if (file != unfinishedFile && !folder.remove(file))
                    return;
            }
            folder.remove(unfinishedFile);
        }
        m_home.rmdir(folder.path());
        return;
    }
    QSet<QString> used{manifestFile};
    for (const Segment& segment : seen->segments)
        used.insert(segment.file);
    for (const QString& file : folder.entryList(QDir::Files)) {
        if (!used.contains(file))
            folder.remove(file);
    }
}

} // namespace casement
