#pragma once

#include "core/source/volume.h"

#include <QDateTime>

#include <functional>

namespace casement {

/// A file on disk or inside an archive, which can be read from its start any number of times, on any
/// thread. It must not outlive the Progress that it was listed with.
struct Member {
    using Decoder = std::function<StreamPtr(StreamPtr)>;

    /// Its path below the folder or archive that the user chose, or a lone file's name.
    QString name;
    /// The path on disk, continued through any archives.
    QString fullPath;
    int64_t storedSize = 0;
    QDateTime modified;
    /// Of the content, or -1 if only the stored size is known.
    int64_t size = -1;
    std::function<Result<StreamPtr>()> openStored;
    /// Set if the stored bytes are a whole file that allows random access.
    std::function<Result<FilePtr>()> openFile;
    /// Set unless it is inside an archive or in memory.
    VolumePtr volume;
    /// What turns the stored bytes into the content, outermost first.
    std::vector<Decoder> decoders;
    /// The first bytes of the content.
    std::string head;

    QString fileName() const { return name.section(u'/', -1); }

    /// With metering, reading to the end advances `progress` by storedSize.
    Result<StreamPtr> open(Progress& progress, Metering metering = Metering::Off) const;

    /// Null unless any stretch of the content can be read by itself.
    Result<RangesPtr> openRanges(Progress& progress) const;

    /// Of the content, which is read through if need be. Past `limit` it is only known to be more.
    Result<uint64_t> measure(uint64_t limit, Progress& progress) const;
    /// Content that is compressed, or inside an archive, is unpacked into bulk memory for this.
    Result<FilePtr> randomAccess(Progress& progress) const;

    static Member ofFile(const VolumePtr& volume, const FileFacts& file, const QString& name);
    static Member ofBytes(std::string bytes, const QString& name);
};

/// Refuses more than the limit.
Status checkMemberCount(size_t count);

} // namespace casement
