#pragma once

#include "core/query/rowkeys.h"

namespace casement {

struct ColumnKeys {
    RowKeys keys;
    /// The key of blank text, which is missing like an empty cell.
    std::optional<uint64_t> blank;
};

/// In as narrow a range as a quick look at the values allows.
Result<ColumnKeys> keysOfColumn(const TablePtr& table, int column, Progress& progress);

} // namespace casement
