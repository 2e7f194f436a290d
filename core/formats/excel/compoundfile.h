#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace casement::excel {

/// The first stream with one of the names in a Microsoft compound file, if there is one.
Result<std::optional<std::string>> readCompoundStream(std::string_view file, const QStringList& names);

} // namespace casement::excel
