#pragma once

#include "core/catalog/segments.h"
#include "core/catalog/state.h"

#include <QLockFile>

namespace casement {

/// The global caslibs and promoted tables in a home folder, which other programs may be changing too.
class Store {
public:
    explicit Store(const QString& home) : m_home(home) {}

    /// Makes the folders that are missing.
    Caslib personal() const;

    /// Puts into `state` what has changed on disk since the last call, and tells whether anything has.
    bool refresh(CatalogState& state);

    static bool needsWriting(const CatalogState& before, const CatalogState& after);
    /// Waits for other programs to finish writing.
    Result<std::unique_ptr<QLockFile>> lock(const Progress& progress) const;
    /// Needs the lock, and `before` to have been refreshed under it.
    Status write(const CatalogState& before, const CatalogState& after, Progress& progress);

private:
    struct Seen {
        QByteArray manifest;
        std::vector<Segment> segments;
    };

    QDir folderOf(const QString& id) const { return m_home.filePath("tables/" + id); }
    QStringList storedIds() const;
    Result<bool> refreshCaslibs(CatalogState& state);
    Result<bool> refreshTable(CatalogState& state, const QString& id);
    Status openTable(CatalogState& state, const QString& id, const QByteArray& bytes);
    Status writeCaslibs(const std::vector<Caslib>& caslibs);
    Status writeTable(const TableEntry& entry, Progress& progress);
    void removeLeftovers(const QString& id) const;

    QDir m_home;
    QByteArray m_seenCaslibs;
    Status m_caslibsFault;
    QHash<QString, Seen> m_seenTables;
};

} // namespace casement
