#pragma once

#include "core/query/view.h"

namespace casement {

/// A rectangle of cells.
struct Range {
    View rows;
    std::vector<int> columns;

    int64_t cellCount() const { return rows.rowCount() * std::ssize(columns); }
};

struct RangeSummary {
    /// Cells that are not missing.
    int64_t values = 0;
    int64_t numbers = 0;
    /// An integer if all numbers are, and it fits.
    Value sum;
};

Result<RangeSummary> summarise(const Range& range, Progress& progress);

/// Two spellings for the clipboard, in both of which a spreadsheet takes text as text.
struct RangeText {
    QString tabbed;
    QString html;
};

Result<RangeText> spellRange(const Range& range, bool withHeader, Progress& progress);

} // namespace casement
