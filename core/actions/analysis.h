#pragma once

#include "core/actions/reference.h"
#include "core/query/aggregate.h"

namespace casement::actions {

/// What the actions of the simple set start from.
struct Analysis {
    Referenced table;
    std::vector<int> inputs;
    std::vector<int> groupColumns;
    Groups groups;

    static Result<Analysis> of(const Call& call, bool (*suits)(ColumnType) = nullptr);

    const Column& column(int index) const { return table.view.table()->column(index); }

    /// The distinct values of a column within each group, in the order of the groups. The value is the last
    /// column.
    Result<Groups> levelsOf(int input, Progress& progress) const;
};

Parameter inputsParameter();
const Parameters& aggregateFields();
Aggregate aggregateOf(const Arguments& arguments);

} // namespace casement::actions
