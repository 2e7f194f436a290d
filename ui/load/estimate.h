#pragma once

#include "core/import/report.h"

namespace casement::ui {

/// How large the whole table will be and where it will be held, going by a preview.
QString estimate(const Import& import, int64_t cacheRoom);

} // namespace casement::ui
