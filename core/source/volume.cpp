#include "core/source/volume.h"

#include "core/base/parallel.h"
#include "core/source/member.h"
#include "core/source/remote/rangecache.h"

#include <QDir>
#include <QDirListing>
#include <QTimeZone>

#include <arrow/io/file.h>

namespace casement {
namespace {

FileFacts factsOf(const QFileInfo& file)
{
    const FileFacts::Kind kind = file.isFile()   ? FileFacts::File
                                 : file.isDir()  ? FileFacts::Folder
                                 : file.exists() ? FileFacts::Other
                                                 : FileFacts::Absent;
    return {file.absoluteFilePath(), kind, file.size(), file.lastModified(QTimeZone::UTC),
            file.isSymLink() ? file.canonicalFilePath() : QString()};
}

Result<FilePtr> openOnDisk(const QString& path)
{
    const auto file = arrow::io::ReadableFile::Open(path.toStdString());
    if (!file.ok())
        return refuse("The file cannot be opened. Check its permissions.");
    return *file;
}

class Disk : public Volume {
public:
    Result<FileFacts> look(const QString& path) const override
    {
        const QFileInfo file(path);
        return factsOf(file.isDir() ? QFileInfo(file.canonicalFilePath()) : file);
    }

    Result<FileList> list(const QString& folder, bool recurse, Progress& progress) const override
    {
        using Flag = QDirListing::IteratorFlag;
        if (!QDir(folder).isReadable())
            return refuse("The folder cannot be read. Check its permissions.");
        FileList files;
        const auto flags =
            Flag::ExcludeOther | Flag::ResolveSymlinks | (recurse ? Flag::Recursive : Flag::Default);
        for (const auto& entry : QDirListing(folder, flags)) {
            ARROW_RETURN_NOT_OK(progress.check());
            ARROW_RETURN_NOT_OK(checkMemberCount(files.size()));
            files.push_back(factsOf(entry.fileInfo()));
        }
        return files;
    }

    Result<FilePtr> open(const FileFacts& file) const override { return openOnDisk(file.path); }
    Status write(const QString& path, const WriteBytes& write) const override
    {
        return writeFile(path, write);
    }
};

class SharedMount : public Disk {
public:
    explicit SharedMount(Progress& progress) : m_cache(RangeCache::make(progress)) {}

    Result<FilePtr> open(const FileFacts& file) const override
    {
        // A file without permissions is then left out of a load as on any disk, with a problem.
        ARROW_RETURN_NOT_OK(openOnDisk(file.path));
        return m_cache->open(file, [path = file.path](int64_t offset, int64_t bytes) -> Result<BufferPtr> {
            ARROW_ASSIGN_OR_RAISE(const FilePtr opened, openOnDisk(path));
            return opened->ReadAt(offset, bytes);
        });
    }

    bool isDistant() const override { return true; }
    Status failure() const override { return m_cache->failure(); }

private:
    std::shared_ptr<RangeCache> m_cache;
};

} // namespace

int Volume::threads() const
{
    return isDistant() ? 16 : coreCount();
}

const VolumePtr& localDisk()
{
    static const VolumePtr disk = std::make_shared<Disk>();
    return disk;
}

VolumePtr sharedMount(Progress& progress)
{
    return std::make_shared<SharedMount>(progress);
}

} // namespace casement
