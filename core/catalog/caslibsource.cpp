#include "core/catalog/caslibsource.h"

#include "core/database/database.h"
#include "core/source/remote/objectvolume.h"

namespace casement {

Result<CaslibFiles> CaslibFiles::open(const Caslib& caslib, Progress& progress)
{
    if (caslib.source.kind().holds == SourceKind::Folder)
        return CaslibFiles(caslib, caslib.isLocal() ? localDisk() : sharedMount(progress));
    ARROW_ASSIGN_OR_RAISE(VolumePtr volume, openObjects(caslib.source, progress));
    return CaslibFiles(caslib, std::move(volume));
}

Result<FileFacts> CaslibFiles::look(const QString& relative) const
{
    ARROW_ASSIGN_OR_RAISE(const QString path, m_caslib.resolve(relative));
    ARROW_ASSIGN_OR_RAISE(FileFacts facts, m_volume->look(path));
    if (facts.kind == FileFacts::Folder && !m_caslib.subdirs && path != m_caslib.resolve({}).ValueOr(path))
        return m_caslib.refuseSubfolder(relative);
    return facts;
}

Result<FileList> CaslibFiles::list(const QString& relative, Progress& progress) const
{
    ARROW_ASSIGN_OR_RAISE(const FileFacts folder, look(relative));
    if (folder.kind != FileFacts::Folder)
        return refuse("There is nothing in %1. Check its name.", folder.path);
    ARROW_ASSIGN_OR_RAISE(FileList files, m_volume->list(folder.path, false, progress));
    std::erase_if(files, [&](const FileFacts& file) {
        return (file.kind == FileFacts::Folder && !m_caslib.subdirs) || file.name().startsWith(u'.') ||
               (!file.linkTarget.isEmpty() && !m_caslib.resolve(file.path).ok());
    });
    return files;
}

Result<std::vector<SourceItem>> listSource(const Caslib& caslib, const QString& folder, Progress& progress)
{
    std::vector<SourceItem> items;
    if (caslib.holdsTables()) {
        ARROW_ASSIGN_OR_RAISE(const QStringList names, caslib.database()->tableNames(progress));
        for (const QString& name : names)
            items.push_back({name, {name, FileFacts::File, -1}});
    } else {
        ARROW_ASSIGN_OR_RAISE(const CaslibFiles files, CaslibFiles::open(caslib, progress));
        ARROW_ASSIGN_OR_RAISE(const FileList listed, files.list(folder, progress));
        for (const FileFacts& file : listed)
            items.push_back({file.name(), file});
    }
    std::ranges::sort(items, [](const SourceItem& a, const SourceItem& b) {
        const bool first = a.facts.kind == FileFacts::Folder;
        return first != (b.facts.kind == FileFacts::Folder) ? first
                                                            : a.name.compare(b.name, Qt::CaseInsensitive) < 0;
    });
    return items;
}

Result<QString> testConnection(const Caslib& caslib, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const std::vector<SourceItem> items, listSource(caslib, {}, progress));
    const int64_t count = std::ssize(items);
    return phrase("Connected, and found %1.",
                  caslib.holdsTables() ? counted(count, "%1 table", "%1 tables")
                  : caslib.subdirs     ? counted(count, "%1 file or folder", "%1 files and folders")
                                       : counted(count, "%1 file", "%1 files"));
}

} // namespace casement
