#pragma once

#include "core/actions/reference.h"
#include "core/query/aggregate.h"

namespace casement::actions {

/// What the actions of the simple set start from.
struct Analysis {
    ReferencedRows table;
    std::vector<int> inputs;
    std::vector<int> groupColumns;

    /// The distinct values of a column within each group, in the order of the groups.
    struct Levels {
        /// The value is the last column.
        Groups values;
        /// Of the rows of `values`.
        Groups groups;
    };

    static Result<Analysis> of(const Call& call, bool (*suits)(ColumnType) = nullptr);

    const Column& column(int index) const { return table.rows->shape()->column(index); }
    Result<Groups> groups(Progress& progress) const;
    /// `groups` is what groups() gave.
    Result<Levels> levelsOf(int input, const Groups& groups, Progress& progress) const;
};

Parameter inputsParameter();
const Parameters& aggregateFields();
Aggregate aggregateOf(const Arguments& arguments);

} // namespace casement::actions
