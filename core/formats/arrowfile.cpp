#include "core/formats/arrowfile.h"

#include <arrow/ipc/reader.h>
#include <arrow/ipc/writer.h>

namespace casement {

Result<BatchSource> openArrowFile(const FilePtr& file)
{
    ARROW_ASSIGN_OR_RAISE(const auto reader, arrow::ipc::RecordBatchFileReader::Open(file));
    ARROW_ASSIGN_OR_RAISE(const int64_t rows, reader->CountRows());
    return BatchSource{
        reader->schema(), rows, [reader, next = 0]() mutable -> Result<std::shared_ptr<arrow::RecordBatch>> {
            return next < reader->num_record_batches() ? reader->ReadRecordBatch(next++) : nullptr;
        }};
}

Status writeArrowFile(const Table& table, arrow::io::OutputStream& out, Progress& progress)
{
    const ArrowExport source(table);
    ARROW_ASSIGN_OR_RAISE(const auto writer, arrow::ipc::MakeFileWriter(&out, source.schema()));
    ARROW_RETURN_NOT_OK(source.forEachBatch(
        [&](const arrow::RecordBatch& batch) { return writer->WriteRecordBatch(batch); }, progress));
    return writer->Close();
}

} // namespace casement
