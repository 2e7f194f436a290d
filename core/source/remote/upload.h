#pragma once

#include "core/source/remote/objectvolume.h"

namespace casement {

/// Writes an object while its bytes are made. It appears, or replaces the old one, only once it is whole.
Status upload(const FileSystemPtr& system, const std::string& key, const WriteBytes& write,
              const Progress& progress);

} // namespace casement
