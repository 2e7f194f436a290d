#pragma once

#include "core/base/progress.h"
#include "core/table/literal.h"
#include "core/table/table.h"

namespace casement {

struct Retyping {
    ColumnType type;
    // For text that could be read two ways.
    std::optional<char> decimalMark;
    std::optional<DateOrder> dateOrder;
};

/// Gives a column another type, or refuses, naming the first row whose value would be lost.
Result<TablePtr> retype(const TablePtr& table, int column, const Retyping& retyping, Progress& progress);

} // namespace casement
