#pragma once

#include "core/source/remote/datasource.h"
#include "core/source/volume.h"

namespace casement {

/// The source's own folder, as in s3://bucket/folder.
QString rootOf(const DataSource& source);

/// Of a source that holds objects. Its paths start like rootOf(). It must not outlive `progress`.
Result<VolumePtr> openObjects(const DataSource& source, Progress& progress);

} // namespace casement
