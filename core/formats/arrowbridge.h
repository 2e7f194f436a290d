#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

#include <arrow/type_fwd.h>

#include <functional>

namespace casement {

/// The record batches of one file, in order.
struct BatchSource {
    std::shared_ptr<arrow::Schema> schema;
    int64_t rows = 0;
    /// Gives null at the end.
    std::function<Result<std::shared_ptr<arrow::RecordBatch>>()> next;
};

/// Shows a table as record batches of one schema. A text column keeps its codes only if all its chunks
/// share one dictionary. Labels and formats become field metadata.
class ArrowExport {
public:
    enum Text { CodedText, PlainText };

    /// The table must outlive it.
    explicit ArrowExport(const Table& table, Text text = CodedText);

    const std::shared_ptr<arrow::Schema>& schema() const { return m_schema; }
    Status forEachBatch(const std::function<Status(const arrow::RecordBatch&)>& use,
                        Progress& progress) const;

private:
    const Table& m_table;
    std::shared_ptr<arrow::Schema> m_schema;
};

} // namespace casement
