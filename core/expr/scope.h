#pragma once

#include "core/table/table.h"

#include <functional>

namespace casement::expr {

/// The columns that an expression may name.
struct Scope {
    /// Only its columns matter.
    const Table& table;
    /// A text column with no values has no type yet, and may be compared with anything.
    std::function<bool(int column)> isEmpty;

    static Scope of(const Table& table)
    {
        return {table, [&table](int column) { return table.rowCount() > 0 && table.isAllMissing(column); }};
    }

    bool isUntyped(int column) const
    {
        return table.column(column).type == ColumnType::Varchar && isEmpty(column);
    }
};

} // namespace casement::expr
