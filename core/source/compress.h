#pragma once

#include "core/base/result.h"

#include <arrow/io/type_fwd.h>

#include <functional>

namespace casement {

/// Replaces the bytes by a whole gzip member that holds them.
Status gzipInPlace(std::string& bytes);

using WriteText = std::function<Status(std::string_view)>;

/// Writes a zip with one member, whose content `produce` gives.
Status writeZip(arrow::io::OutputStream& out, const QString& memberName,
                const std::function<Status(const WriteText&)>& produce);

} // namespace casement
