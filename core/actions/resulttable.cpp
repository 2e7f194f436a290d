#include "core/actions/resulttable.h"

#include "core/table/calendar.h"

namespace casement::actions {

ResultTable::ResultTable(const Groups& groups, const std::vector<Column>& columns)
    : m_groups(&groups), m_columns(groups.table->columns())
{
    m_columns.insert(m_columns.end(), columns.begin(), columns.end());
}

void ResultTable::add(size_t group, const std::vector<Value>& row)
{
    std::vector<Value>& added = m_rows.emplace_back();
    for (int column = 0; column < m_groups->table->columnCount(); ++column)
        added.push_back(m_groups->value(group, column));
    added.insert(added.end(), row.begin(), row.end());
}

Result<TablePtr> ResultTable::finish() const
{
    return Table::fromRows(withUniqueNames(m_columns), m_rows);
}

Value formattedTime(const QDateTime& time)
{
    return textValue(time.toOffsetFromUtc(time.offsetFromUtc()).toString(Qt::ISODate));
}

Value sasTime(const QDateTime& time)
{

    return time.isValid() ? integerValue(time.toSecsSinceEpoch() - day1960 * 86'400) : Value();
}

} // namespace casement::actions
