#pragma once

#include "core/catalog/caslib.h"
#include "core/source/volume.h"

namespace casement {

/// The files of a caslib, wherever they are. It must not outlive the Progress that it was opened with.
class CaslibFiles {
public:
    static Result<CaslibFiles> open(const Caslib& caslib, Progress& progress);

    const VolumePtr& volume() const { return m_volume; }
    /// Refuses what Caslib::resolve() does.
    Result<FileFacts> look(const QString& relative) const;
    /// Subfolders if they may be entered, and files.
    Result<FileList> list(const QString& relative, Progress& progress) const;

private:
    CaslibFiles(Caslib caslib, VolumePtr volume) : m_caslib(std::move(caslib)), m_volume(std::move(volume)) {}

    Caslib m_caslib;
    VolumePtr m_volume;
};

/// A file, a folder, or a table of a database.
struct SourceItem {
    QString name;
    /// A table is a file with no size.
    FileFacts facts;
};

/// What a caslib's source has in one folder: folders first, and by name.
Result<std::vector<SourceItem>> listSource(const Caslib& caslib, const QString& folder, Progress& progress);

/// Says what it found.
Result<QString> testConnection(const Caslib& caslib, Progress& progress);

} // namespace casement
