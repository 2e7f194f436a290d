#pragma once

#include "core/table/chunk.h"

#include <QHash>

namespace casement {

struct Batch {
    int64_t rows = 0;
    std::vector<Chunk> chunks;
};
using BatchPtr = std::shared_ptr<const Batch>;

class Table;
using TablePtr = std::shared_ptr<const Table>;

/// Immutable, and so safe on any thread. Tables made from one another share batches and chunks.
class Table {
public:
    struct Place {
        size_t batch;
        int64_t row;
    };

    Table(std::vector<Column> columns, std::vector<BatchPtr> batches);
    static TablePtr make(std::vector<Column> columns, std::vector<BatchPtr> batches);
    static Result<TablePtr> fromRows(std::vector<Column> columns,
                                     const std::vector<std::vector<Value>>& rows);

    const std::vector<Column>& columns() const { return m_columns; }
    const Column& column(int index) const { return m_columns[index]; }
    int columnCount() const { return static_cast<int>(m_columns.size()); }
    QStringList columnNames() const;
    /// The column's index, or -1.
    int indexOf(const QString& name) const;
    /// The column's index, or an error that suggests the nearest name.
    Result<int> findColumn(const QString& name) const;
    /// The same for several, none of which may repeat.
    Result<std::vector<int>> findColumns(const QStringList& names) const;

    const std::vector<BatchPtr>& batches() const { return m_batches; }
    int64_t rowCount() const { return m_firstRows.back(); }
    int64_t firstRowOf(size_t batch) const { return m_firstRows[batch]; }
    Place locate(int64_t row) const;
    Value value(int64_t row, int column) const;

    /// A cell of text or bytes, without a copy.
    std::string_view bytes(int64_t row, int column) const;
    MissingCode missingCode(int64_t row, int column) const;
    int64_t missingCount(int column) const;
    bool isAllMissing(int column) const;
    /// About how much memory the cells take.
    int64_t byteCount() const;
    /// On average, and at least 1.
    int64_t bytesPerRow() const { return byteCount() / std::max<int64_t>(1, rowCount()) + 1; }

private:
    std::vector<Column> m_columns;
    std::vector<BatchPtr> m_batches;
    std::vector<int64_t> m_firstRows;
    QHash<QString, int> m_indexByName;
};

} // namespace casement
