#include "core/source/remote/objectvolume.h"

#include "core/source/member.h"
#include "core/source/remote/rangecache.h"
#include "core/source/remote/upload.h"

#include <QDir>
#include <QRegularExpression>

#include <arrow/filesystem/filesystem.h>

namespace casement {
namespace {

using arrow::fs::FileInfo;

constexpr std::chrono::seconds patience(60);

/// What comes before the paths of Arrow's file system.
QString prefixOf(const DataSource& source)
{
    return source.kind().name + "://" +
           (source.is("adls") ? source.text("accountName") + u'/' : source.text("server"));
}

/// Arrow's errors are I/O errors, and ours are ready for the user.
Status explained(const DataSource& source, const Status& status)
{
    static const QRegularExpression denial(
        "ACCESS_DENIED|SIGNATURE_DOES_NOT_MATCH|INVALID_ACCESS_KEY_ID|HTTP status 40[13]|"
        "Authentication|Authorization|\\b40[13] [A-Z]");
    if (status.ok() || status.IsCancelled() || status.IsInvalid())
        return status;
    const QString detail = withoutSecrets(messageOf(status));
    if (detail.contains(denial))
        return source.refusedSignIn(
            phrase("Access to %1 was refused. Check the credentials. (%2)", rootOf(source), detail));
    return refuse("The request to %1 failed. (%2)", rootOf(source), detail);
}

class ObjectVolume : public Volume {
public:
    ObjectVolume(const DataSource& source, FileSystemPtr system, Progress& progress)
        : m_source(source), m_prefix(prefixOf(source)), m_system(std::move(system)), m_progress(progress),
          m_cache(RangeCache::make(progress))
    {
    }

    Result<FileFacts> look(const QString& path) const override
    {
        const Result<FileInfo> info =
            call<FileInfo>([system = m_system, key = keyOf(path)] { return system->GetFileInfo(key); },
                           m_progress, patience);
        ARROW_RETURN_NOT_OK(explained(m_source, info.status()));
        return factsOf(*info);
    }

    Result<FileList> list(const QString& folder, bool recurse, Progress& progress) const override
    {
        arrow::fs::FileSelector selector;
        selector.base_dir = keyOf(folder);
        selector.recursive = recurse;
        const auto infos = call<arrow::fs::FileInfoVector>(
            [system = m_system, selector] { return system->GetFileInfo(selector); }, progress);
        ARROW_RETURN_NOT_OK(explained(m_source, infos.status()));
        ARROW_RETURN_NOT_OK(checkMemberCount(infos->size()));
        FileList files;
        std::ranges::transform(*infos, std::back_inserter(files),
                               [this](const FileInfo& info) { return factsOf(info); });
        return files;
    }

    Result<FilePtr> open(const FileFacts& file) const override
    {
        // Knowing the size spares a request.
        FileInfo info(keyOf(file.path), arrow::fs::FileType::File);
        info.set_size(file.size);
        return m_cache->open(file,
                             [system = m_system, info](int64_t offset, int64_t bytes) -> Result<BufferPtr> {
                                 ARROW_ASSIGN_OR_RAISE(const FilePtr opened, system->OpenInputFile(info));
                                 return opened->ReadAt(offset, bytes);
                             });
    }

    Status write(const QString& path, const WriteBytes& write) const override
    {
        return explained(m_source, upload(m_system, keyOf(path), write, m_progress));
    }

    bool isDistant() const override { return true; }
    Status failure() const override { return explained(m_source, m_cache->failure()); }

private:
    std::string keyOf(const QString& path) const { return path.mid(m_prefix.size()).toStdString(); }

    FileFacts factsOf(const FileInfo& info) const
    {
        FileFacts facts{m_prefix + toQString(info.path()),
                        info.IsFile()        ? FileFacts::File
                        : info.IsDirectory() ? FileFacts::Folder
                                             : FileFacts::Absent,
                        std::max<int64_t>(0, info.size())};
        // A listing has milliseconds, which the answer for one file lacks.
        if (info.mtime() != arrow::fs::kNoTime)
            facts.modified = QDateTime::fromSecsSinceEpoch(
                std::chrono::floor<std::chrono::seconds>(info.mtime().time_since_epoch()).count());
        return facts;
    }

    DataSource m_source;
    QString m_prefix;
    FileSystemPtr m_system;
    Progress& m_progress;
    std::shared_ptr<RangeCache> m_cache;
};

} // namespace

QString rootOf(const DataSource& source)
{
    return prefixOf(source) + QDir::cleanPath(source.text("bucket") + source.text("fileSystem") + u'/' +
                                              source.text("objectPath"));
}

Result<VolumePtr> openObjects(const DataSource& source, Progress& progress)
{
    const auto connect = source.is("s3") ? connectToS3 : source.is("adls") ? connectToAzure : connectToHadoop;
    const Result<FileSystemPtr> system =
        call<FileSystemPtr>([=] { return connect(source); }, progress, patience);
    ARROW_RETURN_NOT_OK(explained(source, system.status()));
    return std::make_shared<ObjectVolume>(source, *system, progress);
}

} // namespace casement
