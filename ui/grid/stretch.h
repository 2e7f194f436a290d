#pragma once

#include "core/query/view.h"

namespace casement::ui {

/// Neighbouring rows of a view.
struct Stretch {
    int64_t first = 0;
    int64_t end = INT64_MAX;

    bool holds(const Stretch& other) const { return first <= other.first && other.end <= end; }
    bool holds(int64_t row) const { return first <= row && row < end; }
};

/// A view of which only some rows are at hand. The others only keep their places, and must not be read.
struct PartialView {
    View view;
    Stretch known;

    /// `page` among `total` rows, from `first`.
    static Result<PartialView> of(const View& page, int64_t first, int64_t total, Progress& progress);
};

} // namespace casement::ui
