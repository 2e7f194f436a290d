#include "core/formats/arrow/ipcfile.h"

#include "core/formats/arrow/damage.h"
#include "core/formats/arrow/exporting.h"
#include "core/formats/arrow/importing.h"

#include <arrow/io/file.h>
#include <arrow/ipc/reader.h>
#include <arrow/ipc/writer.h>

namespace casement {
namespace {

using arrow::ipc::RecordBatchFileReader;

Status write(const ArrowExport& source, arrow::io::OutputStream& out, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const auto writer, arrow::ipc::MakeFileWriter(&out, source.schema()));
    ARROW_RETURN_NOT_OK(source.forEachBatch(
        [&](const arrow::RecordBatch& batch) { return writer->WriteRecordBatch(batch); }, progress));
    return writer->Close();
}

} // namespace

Result<TypedFile> openArrowFile(const OpenRequest& request)
{
    ARROW_ASSIGN_OR_RAISE(const FilePtr file, request.member.randomAccess(request.progress));
    std::shared_ptr<RecordBatchFileReader> reader;
    ARROW_RETURN_NOT_OK(asDamage(RecordBatchFileReader::Open(file).Value(&reader)));
    TypedFile typed{columnsFor(*reader->schema(), request.misfits)};
    ARROW_RETURN_NOT_OK(asDamage(reader->CountRows().Value(&typed.rows)));
    typed.read = [reader, columns = typed.columns](size_t, const std::vector<bool>& wanted,
                                                   const TypedFile::Emit& emit) -> Status {
        bool more = true;
        for (int index = 0; more && index < reader->num_record_batches(); ++index) {
            const auto records = reader->ReadRecordBatch(index);
            ARROW_RETURN_NOT_OK(asDamage(records.status()));
            ARROW_ASSIGN_OR_RAISE(more, emitRecords(**records, columns, wanted, emit));
        }
        return Status::OK();
    };
    return typed;
}

Status writeArrowFile(const Table& table, arrow::io::OutputStream& out, Progress& progress)
{
    return write({table, ArrowExport::ArrowFile}, out, progress);
}

Status writeSegmentFile(const Table& table, arrow::io::OutputStream& out, Progress& progress)
{
    return write({table, ArrowExport::Segment}, out, progress);
}

Result<TablePtr> mapSegmentFile(const QString& path)
{
    ARROW_ASSIGN_OR_RAISE(const auto file,
                          arrow::io::MemoryMappedFile::Open(path.toStdString(), arrow::io::FileMode::READ));
    ARROW_ASSIGN_OR_RAISE(const auto reader, RecordBatchFileReader::Open(file));
    std::vector<BatchPtr> batches;
    for (int index = 0; index < reader->num_record_batches(); ++index) {
        ARROW_ASSIGN_OR_RAISE(const auto records, reader->ReadRecordBatch(index));
        ARROW_RETURN_NOT_OK(records->Validate());
        batches.push_back(std::make_shared<Batch>(records->num_rows(), records->column_data()));
    }
    // The mapping outlives the file's descriptor.
    ARROW_RETURN_NOT_OK(file->Close());
    return Table::make(columnsFor(*reader->schema(), {}), std::move(batches));
}

} // namespace casement
