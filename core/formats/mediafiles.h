#pragma once

#include "core/formats/typedfile.h"
#include "core/import/selection.h"

namespace casement {

/// Leaves out the files that are not of the kind that fileType and fileExtList ask for.
Status chooseMedia(MemberSelection& selection, const ImportOptions& options);

/// A row for each file. The members must outlive it.
TypedFile mediaTable(const std::vector<const Member*>& members, const ImportOptions& options,
                     Progress& progress);

} // namespace casement
