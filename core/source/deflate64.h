#pragma once

#include "core/source/stream.h"

namespace casement {

/// Deflate64, which Windows writes into large zips and which neither zlib nor ISA-L reads. It is
/// RFC 1951 with a 64 KB window, two more distance codes, and 16 extra bits on the last length code.
StreamPtr deflate64Stream(StreamPtr source);

} // namespace casement
