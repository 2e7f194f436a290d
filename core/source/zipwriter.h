#pragma once

#include "core/base/result.h"

#include <arrow/io/type_fwd.h>

#include <functional>

namespace casement {

using WriteText = std::function<Status(std::string_view)>;

struct ZipEntry {
    QString name;
    std::function<Status(const WriteText&)> produce;
};

/// Spreadsheets read only the classic form, whose members are under 4 GB.
enum class ZipSize { Classic, Any };

Status writeZip(arrow::io::OutputStream& out, const std::vector<ZipEntry>& entries, ZipSize size);

} // namespace casement
