#include "core/source/listing.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/source/decompress.h"
#include "core/source/tar.h"
#include "core/source/zip.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>
#include <QTimeZone>

#include <map>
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

class Unpacker {
public:
    Unpacker(Progress& progress, ListingDepth depth, VolumePtr volume)
        : m_progress(progress), m_depth(std::move(depth)), m_volume(std::move(volume))
    {
    }

    Result<Listing> finish(Result<std::vector<Member>> members, bool oneFile)
    {
        ARROW_RETURN_NOT_OK(m_volume->failure());
        ARROW_RETURN_NOT_OK(members);
        const bool archive = m_containers.contains("zip") || m_containers.contains("tar");
        return Listing{members.MoveValueUnsafe(), m_containers, oneFile && !archive, m_volume};
    }

    /// Siblings are looked into in parallel, since that opens each of them.
    Result<std::vector<Member>> unpackAll(std::vector<Member> siblings, int depth, int threads)
    {
        ARROW_RETURN_NOT_OK(checkMemberCount(m_seen += siblings.size()));
        std::ranges::stable_sort(siblings, {}, &Member::name);
        if (!m_depth.containers)
            return siblings;
        std::vector<std::vector<Member>> found(siblings.size());
        const QSet<QString> only = worthOpening(siblings);
        const auto unpackOne = [&](size_t index) {
            const QString name = siblings[index].name;
            if (!only.isEmpty() && !only.contains(name) && !looksLikeArchive(name)) {
                found[index].push_back(std::move(siblings[index]));
                return Status::OK();
            }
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
        return unpackAll(std::move(entries), depth + 1, prefix.isEmpty() ? m_volume->threads() : 1);
    }

private:
    /// Empty for all.
    QSet<QString> worthOpening(const std::vector<Member>& sorted) const
    {
        const auto isThere = [&](const QString& name) {
            return std::ranges::binary_search(sorted, name, {}, &Member::name);
        };
        return m_volume->isDistant() && std::ranges::all_of(m_depth.wanted, isThere)
                   ? QSet(m_depth.wanted.begin(), m_depth.wanted.end())
                   : QSet<QString>();
    }

    Result<std::vector<Member>> zipEntries(Member zip)
    {
        if (!zip.openFile || !zip.decoders.empty()) {
            // A zip needs random access, so one inside another container is unpacked, and stays so.
            ARROW_ASSIGN_OR_RAISE(zip.size, zip.measure(limits::nestedZipBytes, m_progress));
            if (m_heldBytes += zip.size; m_heldBytes > limits::nestedZipBytes)
                return refuse("Zips inside other containers exceed the limit of %1 GB. Unpack the outer one.",
                              limits::nestedZipBytes >> 30);
        }
        ARROW_ASSIGN_OR_RAISE(const FilePtr file, zip.randomAccess(m_progress));
        return listZip(file, m_progress);
    }

    void note(const QString& container)
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_containers.contains(container))
            m_containers.append(container);
    }

    Progress& m_progress;
    ListingDepth m_depth;
    VolumePtr m_volume;
    std::mutex m_mutex;
    QStringList m_containers;
    std::atomic<size_t> m_seen = 0;
    std::atomic<size_t> m_heldBytes = 0;
};

/// The files at a path, by their names below it.
Result<std::map<QString, FileFacts>> filesAt(const Volume& volume, const FileFacts& place, bool recurse,
                                             Progress& progress)
{
    if (place.kind == FileFacts::Absent)
        return refuse("There is no such file or folder.");
    if (place.kind == FileFacts::Other)
        return refuse("It is a pipe or a device. Save its data to a file first.");
    std::map<QString, FileFacts> named;
    if (place.kind == FileFacts::File)
        return named = {{place.name(), place}};
    const QString root = place.path.endsWith(u'/') ? place.path : place.path + u'/';
    ARROW_ASSIGN_OR_RAISE(FileList files, volume.list(place.path, recurse, progress));
    for (FileFacts& file : files) {
        const QString name = file.path.mid(root.size());
        if (file.kind != FileFacts::File || isClutter(name))
            continue;
        if (!file.linkTarget.isEmpty() && !file.linkTarget.startsWith(root))
            return refuse("%1 is a link that leads out of the folder.", file.name());
        named.emplace(name, std::move(file));
    }
    return named;
}

} // namespace

Result<bool> isPartitioned(const Volume& volume, const QString& path, Progress& progress)
{
    // Quicker, as it asks nothing about each file.
    if (!volume.isDistant())
        return QFileInfo(path).isDir() && !QDir(path).entryList({"?*=*"}, QDir::Dirs).isEmpty();
    ARROW_ASSIGN_OR_RAISE(const FileFacts place, volume.look(path));
    ARROW_ASSIGN_OR_RAISE(const FileList files, place.kind == FileFacts::Folder
                                                    ? volume.list(place.path, false, progress)
                                                    : FileList());
    return std::ranges::any_of(files, [](const FileFacts& file) {
        return file.kind == FileFacts::Folder && file.name().indexOf(u'=') > 0;
    });
}

bool looksLikeArchive(const QString& name)
{
    static const QRegularExpression suffix(R"(\.(zip|tgz|tar(\.\w+)?)$)",
                                           QRegularExpression::CaseInsensitiveOption);
    return name.contains(suffix);
}

Status Listing::checkUnchanged() const
{
    ARROW_RETURN_NOT_OK(volume->failure());
    const auto check = [&](size_t index) -> Status {
        const FileFacts& then = files[index];
        ARROW_ASSIGN_OR_RAISE(const FileFacts now, volume->look(then.path));
        return now.size == then.size && now.modified == then.modified
                   ? Status::OK()
                   : within(loneFile ? QString() : then.name(), changedMeanwhile());
    };
    return parallelFor(files.size(), check, volume->threads());
}

Result<Listing> listMembers(const QStringList& paths, const ListingDepth& depth, Progress& progress,
                            const VolumePtr& volume)
{
    std::vector<Member> members;
    FileList files;
    bool oneFile = paths.size() == 1;
    for (const QString& path : paths) {
        ARROW_ASSIGN_OR_RAISE(const FileFacts place, volume->look(path));
        const auto found = filesAt(*volume, place, depth.subfolders, progress);
        ARROW_RETURN_NOT_OK(within(paths.size() > 1 ? place.name() : QString(), found.status()));
        const QString prefix =
            paths.size() > 1 && place.kind == FileFacts::Folder ? QDir(path).dirName() + u'/' : QString();
        for (const auto& [name, file] : *found)
            members.push_back(Member::ofFile(volume, files.emplace_back(file), prefix + name));
        oneFile &= place.kind == FileFacts::File;
    }
    Unpacker unpacker(progress, depth, volume);
    ARROW_ASSIGN_OR_RAISE(Listing listing,
                          unpacker.finish(oneFile ? unpacker.unpack(members.front(), 0, {})
                                                  : unpacker.unpackAll(members, 0, volume->threads()),
                                          oneFile));
    if (listing.loneFile && !depth.containers)
        listing = {members, {}, true, volume};
    listing.files = std::move(files);
    return listing;
}

Result<Listing> listMembers(Member source, Progress& progress)
{
    Unpacker unpacker(progress, {}, localDisk());
    return unpacker.finish(unpacker.unpack(std::move(source), 0, {}), true);
}

} // namespace casement
