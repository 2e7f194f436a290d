#pragma once

#include "core/source/member.h"

namespace casement {

/// The files of a zip, named by their paths in it. Each inflates on its own, so they can be read in parallel.
Result<std::vector<Member>> listZip(const FilePtr& file, Progress& progress);

} // namespace casement
