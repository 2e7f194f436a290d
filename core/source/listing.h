#pragma once

#include "core/source/member.h"

#include <QStringList>

namespace casement {

struct Listing {
    /// In name order, without system clutter such as __MACOSX and Thumbs.db.
    std::vector<Member> members;
    /// What the members were packed in, by the names of the archiveType option.
    QStringList containers;
    /// One file was given, and it is no archive of members.
    bool loneFile = false;

    /// The files on the volume, as they were when they were listed.
    VolumePtr volume;
    FileList files;

    /// A load reads a file more than once and out of order, so it must have been the same file throughout.
    Status checkUnchanged() const;
};

struct ListingDepth {
    bool subfolders = false;
    /// Without this only an archive that is given by itself is opened.
    bool containers = true;
    /// The names of the members that will be chosen, if known. Distant others are not looked into.
    QStringList wanted;
};

/// Whether it is a folder with subfolders named like year=2024.
Result<bool> isPartitioned(const Volume& volume, const QString& path, Progress& progress);
/// Whether the name ends like that of a zip or a tar.
bool looksLikeArchive(const QString& name);

/// Every file in `paths`, looking into folders and into containers, which are told by their content.
Result<Listing> listMembers(const QStringList& paths, const ListingDepth& depth, Progress& progress,
                            const VolumePtr& volume = localDisk());

/// The same for one file or text.
Result<Listing> listMembers(Member source, Progress& progress);

} // namespace casement
