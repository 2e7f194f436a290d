#pragma once

#include "core/query/groups.h"

#include <QDateTime>

namespace casement::actions {

/// Builds the table that an action answers with, row by row.
class ResultTable {
public:
    explicit ResultTable(std::vector<Column> columns) : m_columns(std::move(columns)) {}
    /// Each row starts with the values of its group.
    ResultTable(const Groups& groups, const std::vector<Column>& columns);

    void add(std::vector<Value> row) { m_rows.push_back(std::move(row)); }
    void add(size_t group, const std::vector<Value>& row);
    Result<TablePtr> finish() const;

private:
    const Groups* m_groups = nullptr;
    std::vector<Column> m_columns;
    std::vector<std::vector<Value>> m_rows;
};

inline Column integerColumn(const QString& name)
{
    return {name, ColumnType::Int64};
}

inline Value integerValue(int64_t number)
{
    return number;
}

/// ISO 8601 with the offset.
Value formattedTime(const QDateTime& time);
/// Seconds since 1960.
Value sasTime(const QDateTime& time);

} // namespace casement::actions
