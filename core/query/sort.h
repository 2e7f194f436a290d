#pragma once

#include "core/query/view.h"

namespace casement {

struct SortKey {
    QString column;
    bool descending = false;

    bool operator==(const SortKey&) const = default;
};

/// Stable. Missing values come first in ascending order, and text goes by its bytes.
Result<View> sortRows(const View& view, const std::vector<SortKey>& keys, Progress& progress);

} // namespace casement
