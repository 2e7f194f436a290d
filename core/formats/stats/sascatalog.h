#pragma once

#include "core/formats/typedfile.h"

namespace casement {

/// Gives the columns the value labels of their formats, from the SAS catalog beside the file, if there is
/// one.
void addCatalogLabels(const OpenRequest& request, TypedFile& file);

} // namespace casement
