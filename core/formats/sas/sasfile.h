#pragma once

#include "core/formats/typedfile.h"

namespace casement {

/// SAS7BDAT. Each part is a run of pages.
Result<TypedFile> openSasFile(const OpenRequest& request);

} // namespace casement
