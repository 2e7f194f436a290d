#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

#include <span>

namespace casement {

/// A row of one of several chunks or batches.
struct Pick {
    /// Gives missing values.
    static constexpr uint32_t nowhere = UINT32_MAX;

    uint32_t source;
    uint32_t row;
};

/// Copies chosen cells out of a column's chunks. Text stays coded if the chunks share a dictionary.
class Gatherer {
public:
    Gatherer(std::vector<Chunk> sources, ColumnType type);
    Gatherer(const Table& table, int column);

    Result<Chunk> take(std::span<const Pick> picks) const;

private:
    template <typename T>
    Result<Chunk> takeFixed(std::span<const Pick> picks, const std::shared_ptr<arrow::DataType>& type) const;
    Result<Chunk> takeTexts(std::span<const Pick> picks) const;

    std::vector<Chunk> m_sources;
    ColumnType m_type;
    std::vector<const uint8_t*> m_values;
    std::vector<TextCells> m_texts;
    /// Set if text stays coded.
    Chunk m_coded;
    bool m_anyMissing = false;
};

/// The given rows of one chunk.
Result<Chunk> takeRows(const Chunk& chunk, ColumnType type, std::span<const uint32_t> rows);

/// Leaves only the given rows in the batch.
Status keepRows(Batch& batch, std::span<const Column> columns, std::span<const uint32_t> rows);

/// How many of the table's rows make a batch of a handy size.
size_t handyBatchRows(const Table& table);

/// Copies chosen rows out of a table.
class RowGatherer {
public:
    explicit RowGatherer(const Table& table);

    /// On all cores, into batches of `rowsEach` rows.
    Result<TablePtr> takeAll(std::span<const Pick> picks, Progress& progress, size_t rowsEach) const;

private:
    std::vector<Column> m_columns;
    std::vector<Gatherer> m_gatherers;
};

} // namespace casement
