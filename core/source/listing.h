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

    /// The files on disk as they were when they were listed.
    struct Stamp {
        QString path;
        int64_t size;
        QDateTime modified;
    };
    std::vector<Stamp> stamps;

    /// A load reads a file more than once and out of order, so it must have been the same file throughout.
    Status checkUnchanged() const;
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
