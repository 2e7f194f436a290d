#pragma once

#include "core/formats/typedfile.h"
#include "core/import/filetype.h"

namespace casement {

/// SAS transport, Stata and SPSS files, through ReadStat.
Result<TypedFile> openStatFile(const OpenRequest& request, FileType type);

} // namespace casement
