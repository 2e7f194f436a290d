#include "core/table/table.h"

#include "core/base/names.h"
#include "core/table/chunkbuilder.h"

namespace casement {

Table::Table(std::vector<Column> columns, std::vector<BatchPtr> batches)
    : m_columns(std::move(columns)), m_batches(std::move(batches)), m_firstRows{0}
{
    std::erase_if(m_batches, [](const BatchPtr& batch) { return batch->rows == 0; });
    for (const BatchPtr& batch : m_batches)
        m_firstRows.push_back(m_firstRows.back() + batch->rows);
    for (int index = 0; index < columnCount(); ++index)
        m_indexByName.insert(nameKey(m_columns[index].name), index);
}

TablePtr Table::make(std::vector<Column> columns, std::vector<BatchPtr> batches)
{
    return std::make_shared<const Table>(std::move(columns), std::move(batches));
}

Result<TablePtr> Table::fromRows(std::vector<Column> columns, const std::vector<std::vector<Value>>& rows)
{
    auto batch = std::make_shared<Batch>(std::ssize(rows));
    for (size_t index = 0; index < columns.size(); ++index) {
        ChunkBuilder builder(columns[index].type);
        for (const std::vector<Value>& row : rows)
            builder.add(row[index]);
        ARROW_ASSIGN_OR_RAISE(batch->chunks.emplace_back(), builder.finish());
    }
    return make(std::move(columns), {batch});
}

QStringList Table::columnNames() const
{
    QStringList names;
    for (const Column& column : m_columns)
        names.append(column.name);
    return names;
}

int Table::indexOf(const QString& name) const
{
    return m_indexByName.value(nameKey(name), -1);
}

Result<int> Table::findColumn(const QString& name) const
{
    const int index = indexOf(name);
    if (index < 0)
        return refuse("There is no column %1.%2", excerpt(name), suggestion(name, columnNames()));
    return index;
}

Result<std::vector<int>> Table::findColumns(const QStringList& names) const
{
    std::vector<int> columns;
    std::vector<bool> seen(m_columns.size());
    for (const QString& name : names) {
        ARROW_ASSIGN_OR_RAISE(const int column, findColumn(name));
        if (seen[column])
            return refuse("The column %1 is listed twice.", excerpt(name));
        seen[column] = true;
        columns.push_back(column);
    }
    return columns;
}

Table::Place Table::locate(int64_t row) const
{
    const auto first = std::ranges::upper_bound(m_firstRows, row) - 1;
    return {static_cast<size_t>(first - m_firstRows.begin()), row - *first};
}

Value Table::value(int64_t row, int column) const
{
    const Place place = locate(row);
    return valueAt(*m_batches[place.batch]->chunks[column], m_columns[column].type, place.row);
}

std::string_view Table::bytes(int64_t row, int column) const
{
    const Place place = locate(row);
    return TextCells(*m_batches[place.batch]->chunks[column])[place.row];
}

MissingCode Table::missingCode(int64_t row, int column) const
{
    const Place place = locate(row);
    return missingCodeAt(*m_batches[place.batch]->chunks[column], m_columns[column].type, place.row);
}

int64_t Table::missingCount(int column) const
{
    int64_t count = 0;
    for (const BatchPtr& batch : m_batches)
        count += batch->chunks[column]->GetNullCount();
    return count;
}

bool Table::isAllMissing(int column) const
{
    return std::ranges::all_of(m_batches, [&](const BatchPtr& batch) {
        return batch->chunks[column]->GetNullCount() == batch->rows;
    });
}

int64_t Table::byteCount() const
{
    int64_t bytes = 0;
    for (const BatchPtr& batch : m_batches) {
        for (size_t index = 0; index < m_columns.size(); ++index)
            bytes += casement::byteCount(*batch->chunks[index], m_columns[index].type);
    }
    return bytes;
}

} // namespace casement
