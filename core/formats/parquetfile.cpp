#include "core/formats/parquetfile.h"

#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>
#include <parquet/exception.h>

namespace casement {

Result<BatchSource> openParquetFile(const FilePtr& file)
{
    parquet::ArrowReaderProperties properties(true);
    properties.set_pre_buffer(false);
    properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
    parquet::ReaderProperties checked;
    checked.set_page_checksum_verification(true);
    parquet::arrow::FileReaderBuilder builder;
    ARROW_RETURN_NOT_OK(builder.Open(file, checked));
    ARROW_ASSIGN_OR_RAISE(const std::shared_ptr<parquet::arrow::FileReader> reader,
                          builder.properties(properties)->Build());
    ARROW_ASSIGN_OR_RAISE(const std::shared_ptr<arrow::RecordBatchReader> batches,
                          reader->GetRecordBatchReader());
    return BatchSource{batches->schema(), reader->parquet_reader()->metadata()->num_rows(),
                       [reader, batches] { return batches->Next(); }};
}

Status writeParquetFile(const Table& table, arrow::io::OutputStream& out, Progress& progress)
{
    // Other readers would take coded text for a categorical type.
    const ArrowExport source(table, ArrowExport::PlainText);
    const std::shared_ptr<arrow::io::OutputStream> borrowed(&out, [](auto*) {});
    const auto properties = parquet::WriterProperties::Builder()
                                .compression(arrow::Compression::SNAPPY)
                                ->enable_page_checksum()
                                ->build();
    const auto arrowProperties =
        parquet::ArrowWriterProperties::Builder().store_schema()->set_use_threads(true)->build();
    ARROW_ASSIGN_OR_RAISE(const auto writer,
                          parquet::arrow::FileWriter::Open(*source.schema(), arrow::default_memory_pool(),
                                                           borrowed, properties, arrowProperties));
    BEGIN_PARQUET_CATCH_EXCEPTIONS
    ARROW_RETURN_NOT_OK(source.forEachBatch(
        [&](const arrow::RecordBatch& batch) { return writer->WriteRecordBatch(batch); }, progress));
    return writer->Close();
    END_PARQUET_CATCH_EXCEPTIONS
}

} // namespace casement
