#pragma once

#include "core/source/sink.h"
#include "core/source/stream.h"

#include <QDateTime>

namespace casement {

struct FileFacts {
    enum Kind { Absent, File, Folder, Other };

    QString path;
    Kind kind = Absent;
    int64_t size = 0;
    QDateTime modified;
    /// Set for a symbolic link.
    QString linkTarget;

    QString name() const { return path.section(u'/', -1); }
};

using FileList = std::vector<FileFacts>;

/// Where files are: this computer's disks, a bucket, a cluster. Safe on any thread.
class Volume {
public:
    virtual ~Volume() = default;

    virtual Result<FileFacts> look(const QString& path) const = 0;
    /// Files and folders, in no order. Their paths start with `folder`, which is one that look() gave.
    virtual Result<FileList> list(const QString& folder, bool recurse, Progress& progress) const = 0;
    virtual Result<FilePtr> open(const FileFacts& file) const = 0;
    /// The file is afterwards either the old one or the whole new one.
    virtual Status write(const QString& path, const WriteBytes& write) const = 0;

    /// Each read waits for a network, so many should run at once and none be wasted.
    virtual bool isDistant() const { return false; }
    /// Why a read has failed, if one has. A file's reader would blame the file.
    virtual Status failure() const { return Status::OK(); }
    /// How many threads should share work that only waits for it.
    int threads() const;
};

using VolumePtr = std::shared_ptr<const Volume>;

const VolumePtr& localDisk();
/// The same paths, read in parallel ranges. It must not outlive `progress`.
VolumePtr sharedMount(Progress& progress);

} // namespace casement
