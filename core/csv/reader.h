#pragma once

#include "core/import/reader.h"

namespace casement::csv {

/// Delimited text. Each member is surveyed for its encoding, dialect and header; all are converted block by
/// block into a draft; and the draft is settled, mended where a column changed type, and assembled.
Result<Import> readDelimited(const ReadRequest& request);

} // namespace casement::csv
