#pragma once

#include "core/base/parallel.h"
#include "core/table/arena.h"
#include "core/table/dictionary.h"
#include "core/table/table.h"

namespace casement {

/// Takes the batches that a reader decodes, on any threads, into a table's own memory. The reader's buffers
/// are then reused while they are in the cache, and text gets one dictionary for each column.
class TableBuilder {
public:
    using Kept = std::shared_ptr<Batch>;

    explicit TableBuilder(std::vector<Column> columns);

    /// The result is of use only to finish().
    Result<Kept> keep(const Batch& batch);
    Result<TablePtr> finish(const std::vector<Kept>& batches) const;

private:
    /// The table's codes for the entries of a reader's dictionary, which many batches share.
    struct Renumbering {
        Chunk dictionary;
        std::vector<TextCode> codes;
    };

    struct Workplace {
        Arena arena;
        /// By column.
        std::map<size_t, Renumbering> renumberings;
    };

    bool recode(const arrow::ArrayData& chunk, size_t column, Workplace& place, TextCode* codes);
    Result<Chunk> keepText(const Chunk& chunk, size_t column, Workplace& place);

    std::vector<Column> m_columns;
    std::deque<Dictionary> m_dictionaries;
    PerThread<Workplace> m_workplaces;
};

} // namespace casement
