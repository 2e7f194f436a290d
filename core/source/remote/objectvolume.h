#pragma once

#include "core/source/remote/datasource.h"
#include "core/source/volume.h"

#include <arrow/filesystem/type_fwd.h>

namespace casement {

using FileSystemPtr = std::shared_ptr<arrow::fs::FileSystem>;

/// The source's own folder, as in s3://bucket/folder.
QString rootOf(const DataSource& source);
/// Of a source that holds objects. Its paths start like rootOf(). It must not outlive `progress`.
Result<VolumePtr> openObjects(const DataSource& source, Progress& progress);

// These may wait for the network.
Result<FileSystemPtr> connectToS3(const DataSource& source);
Result<FileSystemPtr> connectToAzure(const DataSource& source);

} // namespace casement
