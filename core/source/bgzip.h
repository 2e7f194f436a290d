#pragma once

#include "core/source/stream.h"

namespace casement {

/// Bgzip is gzip in members of up to 64 KB that state their sizes, so that each can be inflated by itself.
/// Null if the file is anything else.
Result<RangesPtr> bgzipRanges(const FilePtr& file, Progress& progress);

/// Replaces the bytes with bgzip members.
void bgzipInPlace(std::string& bytes);

/// The empty member by which other programs know that a file is whole.
std::string bgzipEnd();

} // namespace casement
