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
};

struct ListingDepth {
    bool subfolders = false;
    /// Without this only an archive that is given by itself is opened.
    bool containers = true;
};

/// Whether it is a folder with subfolders named like year=2024.
bool isPartitioned(const QString& path);

/// Every file in `paths`, looking into folders and into containers, which are told by their content.
Result<Listing> listMembers(const QStringList& paths, ListingDepth depth, Progress& progress);

/// The same for one file or text.
Result<Listing> listMembers(Member source, Progress& progress);

} // namespace casement
