#pragma once

#include "core/base/result.h"

#include <arrow/io/type_fwd.h>

#include <functional>

class QIODevice;

namespace casement {

using WriteBytes = std::function<Status(arrow::io::OutputStream&)>;

Status writeToDevice(QIODevice& device, const WriteBytes& write);

/// Writes beside `path` and renames, so that the file is either the old one or the whole new one.
Status writeFile(const QString& path, const WriteBytes& write);

} // namespace casement
