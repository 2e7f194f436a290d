#pragma once

#include "core/expr/scope.h"

namespace casement::expr {

struct Node;

/// A compiled WHERE. Safe on any thread.
class Filter {
public:
    /// An error has its place in the text, for placeOf().
    static Result<Filter> compile(const QString& where, const Scope& scope);

    /// The rows that pass, in order. Only the chunks of readColumns() need to be there.
    Result<std::vector<uint32_t>> matchingRows(const Batch& batch) const;

    const std::vector<int>& readColumns() const { return m_readColumns; }
    /// Where SAS's rules may surprise. `countMissing` tells how many matching rows lack a column's value.
    QStringList notes(const Table& table, const std::function<int64_t(int column)>& countMissing) const;

private:
    std::shared_ptr<const Node> m_root;
    std::vector<int> m_readColumns;
    /// Columns that must be less than something, which their missing values always are.
    std::vector<int> m_boundedColumns;
    /// A datetime column that is compared with a date, which SAS counts in other units, or -1.
    int m_dateMismatch = -1;
};

} // namespace casement::expr
