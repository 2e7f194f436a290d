#pragma once

#include "core/formats/typedfile.h"
#include "core/import/filetype.h"

namespace casement {

/// SAS transport, Stata and SPSS files, through ReadStat.
Result<TypedFile> openStatFile(const OpenRequest& request, FileType type);

/// Gives the columns the value labels of their formats, from the SAS catalog beside the file, if there is
/// one.
void addCatalogLabels(const OpenRequest& request, TypedFile& file);

} // namespace casement
