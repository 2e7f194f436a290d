#pragma once

#include "core/source/member.h"

namespace casement {

/// The files of a tar, named by their paths in it. A tar has no directory, so this reads it through.
Result<std::vector<Member>> listTar(const Member& tar, Progress& progress);

} // namespace casement
