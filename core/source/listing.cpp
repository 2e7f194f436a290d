#include "core/source/listing.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/source/decompress.h"
#include "core/source/tar.h"
#include "core/source/zip.h"

#include <QDir>
#include <QDirListing>
#include <QTimeZone>

#include <mutex>

namespace casement {
namespace {

using namespace std::string_view_literals;

constexpr size_t headSize = 512;

QString containerOf(std::string_view head)
{
    const auto has = [&](size_t at, std::string_view magic) {
        return head.size() > at && head.substr(at).starts_with(magic);
    };
    const bool skippableFrame = has(1, "\x2a\x4d\x18") && (head[0] & 0xf0) == 0x50;
    if (has(0, "\x1f\x8b"))
        return "gzip";
    if (has(0, "\x28\xb5\x2f\xfd") || skippableFrame)
        return "zstd";
    if (has(0, "BZh") && (has(4, "1AY&SY") || has(4, "\x17\x72\x45\x38\x50\x90")))
        return "bzip2";
    if (has(0, "PK\3\4") || has(0, "PK\5\6"))
        return "zip";
    return has(257, "ustar\0"sv) || has(257, "ustar  \0"sv) ? "tar" : "";
}

bool isClutter(const QString& path)
{
    static const QStringList names{"__MACOSX", "Thumbs.db", "desktop.ini",
                                   "_SUCCESS", "_metadata", "_common_metadata"};
    return std::ranges::any_of(path.split(u'/'), [](const QString& part) {
        const bool hidden = part.startsWith(u'.') && part != u'.' && part != "..";
        return hidden || part.startsWith("~$") || names.contains(part, Qt::CaseInsensitive);
    });
}

/// Workbooks and other office files are zips too, but not of tables.
bool isOfficeFile(const std::vector<Member>& entries)
{
    return std::ranges::any_of(entries, [](const Member& entry) {
        return entry.name == "[Content_Types].xml" || entry.name == "META-INF/manifest.xml";
    });
}

Result<std::vector<Member>> filesIn(const QString& folder, bool recurse, Progress& progress)
{
    using Flag = QDirListing::IteratorFlag;
    const QDir root(QFileInfo(folder).canonicalFilePath());
    if (!root.isReadable())
        return refuse("The folder cannot be read. Check its permissions.");
    std::vector<Member> files;
    const auto flags = Flag::FilesOnly | Flag::ResolveSymlinks | (recurse ? Flag::Recursive : Flag::Default);
    for (const auto& entry : QDirListing(root.path(), flags)) {
        ARROW_RETURN_NOT_OK(progress.check());
        ARROW_RETURN_NOT_OK(checkMemberCount(files.size()));
        if (entry.isSymLink() && root.relativeFilePath(entry.canonicalFilePath()).startsWith("../"))
            return refuse("%1 is a link that leads out of the folder.", entry.fileName());
        files.push_back(Member::ofFile(entry.fileInfo(), root.relativeFilePath(entry.filePath())));
    }
    return files;
}

class Unpacker {
public:
    Unpacker(Progress& progress, bool nested) : m_progress(progress), m_nested(nested) {}

    Result<Listing> finish(Result<std::vector<Member>> members, bool oneFile)
    {
        ARROW_RETURN_NOT_OK(members);
        const bool archive = m_containers.contains("zip") || m_containers.contains("tar");
        return Listing{members.MoveValueUnsafe(), m_containers, oneFile && !archive};
    }

    /// Siblings are looked into in parallel, since that opens each of them.
    Result<std::vector<Member>> unpackAll(std::vector<Member> siblings, int depth, int threads)
    {
        ARROW_RETURN_NOT_OK(checkMemberCount(m_seen += siblings.size()));
        std::ranges::stable_sort(siblings, {}, &Member::name);
        if (!m_nested)
            return siblings;
        std::vector<std::vector<Member>> found(siblings.size());
        const auto unpackOne = [&](size_t index) {
            const QString name = siblings[index].name;
            return within(name, unpack(std::move(siblings[index]), depth, name + u'/').Value(&found[index]));
        };
        ARROW_RETURN_NOT_OK(parallelFor(siblings.size(), unpackOne, threads));
        std::vector<Member> members;
        for (std::vector<Member>& part : found)
            std::ranges::move(part, std::back_inserter(members));
        return members;
    }

    /// `prefix` goes before the names of the members, if `member` turns out to be an archive.
    Result<std::vector<Member>> unpack(Member member, int depth, const QString& prefix)
    {
        // One that cannot be read is listed all the same: the error comes if it is loaded.
        if (Result<StreamPtr> stream = member.open(m_progress); stream.ok())
            member.head = (*stream)->readUpTo(headSize).ValueOr("");
        ARROW_RETURN_NOT_OK(m_progress.check());
        const QString container = containerOf(member.head);
        if (container.isEmpty())
            return std::vector{std::move(member)};
        if (depth == limits::containerDepth)
            return refuse("Containers are nested deeper than the limit of %1.", limits::containerDepth);

        if (container != "zip" && container != "tar") {
            note(container);
            member.head.clear();
            member.size = -1;
            member.decoders.emplace_back(container == "gzip"   ? gzipStream
                                         : container == "zstd" ? zstdStream
                                                               : bzip2Stream);
            return unpack(std::move(member), depth + 1, prefix);
        }
        ARROW_ASSIGN_OR_RAISE(auto entries,
                              container == "zip" ? zipEntries(member) : listTar(member, m_progress));
        if (isOfficeFile(entries))
            return std::vector{std::move(member)};
        note(container);
        std::erase_if(entries, [](const Member& entry) { return isClutter(entry.name); });
        for (Member& entry : entries) {
            entry.fullPath = member.fullPath + u'/' + entry.name;
            entry.name.prepend(prefix);
        }
        return unpackAll(std::move(entries), depth + 1, prefix.isEmpty() ? coreCount() : 1);
    }

private:
    Result<std::vector<Member>> zipEntries(Member zip)
    {
        if (!zip.openFile || !zip.decoders.empty()) {
            // A zip needs random access, so one inside another container is unpacked, and stays so.
            if (zip.size < 0) {
                ARROW_ASSIGN_OR_RAISE(const StreamPtr stream, zip.open(m_progress));
                ARROW_ASSIGN_OR_RAISE(zip.size, stream->skip(limits::nestedZipBytes + 1));
            }
            if (m_heldBytes += zip.size; m_heldBytes > limits::nestedZipBytes)
                return refuse("Zips inside other containers exceed the limit of %1 GB. Unpack the outer one.",
                              limits::nestedZipBytes >> 30);
            ARROW_ASSIGN_OR_RAISE(const FilePtr content, zip.randomAccess(m_progress));
            return listZip(content, m_progress);
        }
        ARROW_ASSIGN_OR_RAISE(const FilePtr file, zip.openFile());
        return listZip(file, m_progress);
    }

    void note(const QString& container)
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_containers.contains(container))
            m_containers.append(container);
    }

    Progress& m_progress;
    bool m_nested;
    std::mutex m_mutex;
    QStringList m_containers;
    std::atomic<size_t> m_seen = 0;
    std::atomic<size_t> m_heldBytes = 0;
};

Result<std::vector<Member>> filesAt(const QFileInfo& info, bool recurse, Progress& progress)
{
    if (!info.exists())
        return refuse("There is no such file or folder.");
    if (info.isFile())
        return std::vector{Member::ofFile(info, info.fileName())};
    if (!info.isDir())
        return refuse("It is a pipe or a device. Save its data to a file first.");
    ARROW_ASSIGN_OR_RAISE(auto files, filesIn(info.filePath(), recurse, progress));
    std::erase_if(files, [](const Member& file) { return isClutter(file.name); });
    return files;
}

} // namespace

bool isPartitioned(const QString& path)
{
    return QFileInfo(path).isDir() && !QDir(path).entryList({"?*=*"}, QDir::Dirs).isEmpty();
}

Status Listing::checkUnchanged() const
{
    for (const Stamp& stamp : stamps) {
        if (const QFileInfo now(stamp.path);
            now.size() != stamp.size || now.lastModified(QTimeZone::UTC) != stamp.modified)
            return within(loneFile ? QString() : now.fileName(), changedMeanwhile());
    }
    return Status::OK();
}

Result<Listing> listMembers(const QStringList& paths, ListingDepth depth, Progress& progress)
{
    std::vector<Member> files;
    std::vector<Listing::Stamp> stamps;
    for (const QString& path : paths) {
        const QFileInfo info(path);
        Result<std::vector<Member>> found = filesAt(info, depth.subfolders, progress);
        ARROW_RETURN_NOT_OK(paths.size() > 1 ? within(info.fileName(), found.status()) : found.status());
        for (Member& file : *found) {
            if (paths.size() > 1 && info.isDir())
                file.name.prepend(QDir(path).dirName() + u'/');
            stamps.push_back({file.fullPath, file.storedSize, file.modified});
            files.push_back(std::move(file));
        }
    }
    Unpacker unpacker(progress, depth.containers);
    const bool oneFile = paths.size() == 1 && QFileInfo(paths.front()).isFile();
    ARROW_ASSIGN_OR_RAISE(Listing listing,
                          unpacker.finish(oneFile ? unpacker.unpack(files.front(), 0, {})
                                                  : unpacker.unpackAll(files, 0, coreCount()),
                                          oneFile));
    if (listing.loneFile && !depth.containers)
        listing = {files, {}, true};
    listing.stamps = std::move(stamps);
    return listing;
}

Result<Listing> listMembers(Member source, Progress& progress)
{
    Unpacker unpacker(progress, true);
    return unpacker.finish(unpacker.unpack(std::move(source), 0, {}), true);
}

} // namespace casement
