#pragma once

#include "core/source/stream.h"

namespace casement {

// Each reads every concatenated part, verifies the format's checksums, and fails on a cut-off.
StreamPtr gzipStream(StreamPtr source);
StreamPtr zstdStream(StreamPtr source);
StreamPtr bzip2Stream(StreamPtr source);

/// Raw Deflate, as in a zip.
StreamPtr inflateStream(StreamPtr source);

/// Fails at the end unless the bytes had this size and CRC-32.
StreamPtr verifiedStream(StreamPtr source, uint64_t size, uint32_t crc);

} // namespace casement
