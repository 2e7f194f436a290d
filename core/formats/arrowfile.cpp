#include "core/formats/arrowfile.h"

#include "core/formats/arrowbridge.h"

#include <arrow/ipc/writer.h>

namespace casement {

Status writeArrowFile(const Table& table, arrow::io::OutputStream& out, Progress& progress)
{
    const ArrowExport source(table);
    ARROW_ASSIGN_OR_RAISE(const auto writer, arrow::ipc::MakeFileWriter(&out, source.schema()));
    progress.restart(table.rowCount());
    for (const BatchPtr& batch : table.batches()) {
        ARROW_RETURN_NOT_OK(progress.check());
        ARROW_ASSIGN_OR_RAISE(const auto records, source.recordBatch(*batch));
        ARROW_RETURN_NOT_OK(writer->WriteRecordBatch(*records));
        progress.advance(batch->rows);
    }
    return writer->Close();
}

} // namespace casement
