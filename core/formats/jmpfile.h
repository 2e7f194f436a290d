#pragma once

#include "core/formats/typedfile.h"

namespace casement {

/// JMP has no public specification. This reads the layout that the JMPReader.jl project worked out for
/// versions 17 and 18, and refuses whatever does not add up under it.
Result<TypedFile> openJmpFile(const OpenRequest& request);

} // namespace casement
