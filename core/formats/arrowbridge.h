#pragma once

#include "core/table/table.h"

namespace casement {

/// Shows a table as record batches of one schema. A text column keeps its codes only if all its chunks
/// share one dictionary. Labels and formats become field metadata.
class ArrowExport {
public:
    explicit ArrowExport(const Table& table);

    const std::shared_ptr<arrow::Schema>& schema() const { return m_schema; }
    Result<std::shared_ptr<arrow::RecordBatch>> recordBatch(const Batch& batch) const;

private:
    std::shared_ptr<arrow::Schema> m_schema;
};

} // namespace casement
