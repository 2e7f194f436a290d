#pragma once

#include "core/base/progress.h"
#include "core/source/remote/filesystems.h"
#include "core/source/sink.h"

namespace casement {

/// Writes an object while its bytes are made. It appears, or replaces the old one, only once it is whole.
Status upload(const FileSystemPtr& system, const std::string& key, const WriteBytes& write,
              const Progress& progress);

} // namespace casement
