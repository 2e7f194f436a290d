#pragma once

#include "core/formats/typedfile.h"

namespace casement {

Result<TypedFile> openParquetFile(const OpenRequest& request);

} // namespace casement
