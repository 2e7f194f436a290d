#include "ui/files/filerows.h"

#include "core/catalog/caslibsource.h"
#include "core/source/listing.h"
#include "ui/theme/icons.h"
#include "ui/widgets/widgets.h"

namespace casement::ui {

Result<FileRows> listFiles(const Caslib& caslib, const QString& path, Progress& progress)
{
    FileRows rows;
    if (!path.isEmpty() && looksLikeArchive(path)) {
        ARROW_ASSIGN_OR_RAISE(const CaslibFiles files, CaslibFiles::open(caslib, progress));
        ARROW_ASSIGN_OR_RAISE(const FileFacts archive, files.look(path));
        if (archive.kind == FileFacts::File) {
            ARROW_ASSIGN_OR_RAISE(const QString address, caslib.addressOf(path));
            ARROW_ASSIGN_OR_RAISE(const Listing listing,
                                  listMembers({archive.path}, {}, progress, files.volume()));
            for (const Member& member : listing.members)
                rows.push_back({FileRow::Member, member.name, address, member.storedSize, member.modified});
            return rows;
        }
    }
    ARROW_ASSIGN_OR_RAISE(const std::vector<SourceItem> items, listSource(caslib, path, progress));
    for (const auto& [name, facts] : items) {
        const FileRow::Kind kind = caslib.holdsTables()              ? FileRow::Table
                                   : facts.kind == FileFacts::Folder ? FileRow::Folder
                                   : looksLikeArchive(name)          ? FileRow::Archive
                                                                     : FileRow::File;
        ARROW_ASSIGN_OR_RAISE(
            const QString address,
            caslib.isLocal() ? facts.path : caslib.addressOf(path.isEmpty() ? name : path + u'/' + name));
        rows.push_back({kind, name, address, facts.size, facts.modified.toLocalTime()});
    }
    return rows;
}

} // namespace casement::ui
