#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

#include <arrow/type_fwd.h>

#include <functional>

namespace casement {

/// Shows a table as record batches of one schema.
class ArrowExport {
public:
    enum Target {
        /// The chunks as they are. Text keeps its codes only if they all share one dictionary.
        Segment,
        /// The same, but a column gets back its original type if all its values still fit that.
        ArrowFile,
        /// The same with no codes. Nothing survives under a null there, so special missing values are NaNs.
        ColumnarFile
    };

    /// The table must outlive it.
    ArrowExport(const Table& table, Target target);

    const std::shared_ptr<arrow::Schema>& schema() const { return m_schema; }
    Status forEachBatch(const std::function<Status(const arrow::RecordBatch&)>& use,
                        Progress& progress) const;

    /// One chunk of the table, in its field's type.
    Result<Chunk> exported(const Chunk& chunk, int column) const;

private:
    const Table& m_table;
    Target m_target;
    std::shared_ptr<arrow::Schema> m_schema;
};

} // namespace casement
