#pragma once

#include "core/base/result.h"

#include <climits>

namespace casement::excel {

constexpr int64_t sheetRows = 1 << 20;
constexpr int sheetColumns = 1 << 14;

/// Rows and columns from 0, both ends included.
struct CellRange {
    int64_t top = 0;
    int64_t bottom = INT64_MAX;
    int left = 0;
    int right = INT_MAX;

    /// A3:D10, A3, B:D or 3:10.
    static Result<CellRange> parse(const QString& text);
};

/// The column of a reference such as AB12, or -1.
int columnIn(std::string_view reference);

} // namespace casement::excel
