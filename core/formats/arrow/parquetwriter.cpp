#include "core/formats/arrow/parquetwriter.h"

#include "core/base/memory.h"
#include "core/formats/arrow/exporting.h"

#include <arrow/array/util.h>
#include <arrow/chunked_array.h>
#include <arrow/io/interfaces.h>
#include <parquet/arrow/writer.h>
#include <parquet/exception.h>

namespace casement {
namespace {

using parquet::arrow::FileWriter;

/// One thread writes a column after another, so a row group of any size takes no memory.
Status writeByColumn(const Table& table, const ArrowExport& source, int64_t groupRows, FileWriter& writer,
                     Progress& progress)
{
    const std::vector<BatchPtr>& batches = table.batches();
    progress.restart(std::ssize(batches) * table.columnCount());
    for (size_t first = 0, end = 0; first < batches.size(); first = end) {
        while (end < batches.size() && table.firstRowOf(end) - table.firstRowOf(first) < groupRows)
            ++end;
        ARROW_RETURN_NOT_OK(writer.NewRowGroup());
        for (int column = 0; column < table.columnCount(); ++column) {
            arrow::ArrayVector arrays;
            for (size_t batch = first; batch < end; ++batch) {
                ARROW_RETURN_NOT_OK(progress.step());
                ARROW_ASSIGN_OR_RAISE(const Chunk chunk,
                                      source.exported(batches[batch]->chunks[column], column));
                arrays.push_back(arrow::MakeArray(chunk));
            }
            ARROW_RETURN_NOT_OK(
                writer.WriteColumnChunk(std::make_shared<arrow::ChunkedArray>(std::move(arrays))));
        }
    }
    return Status::OK();
}

} // namespace

Status writeParquetFile(const Table& table, arrow::io::OutputStream& out, Progress& progress)
{
    const ArrowExport source(table, ArrowExport::ColumnarFile);
    const std::shared_ptr<arrow::io::OutputStream> borrowed(&out, [](auto*) {});
    const int columns = std::max(1, table.columnCount());
    // When all cores write, a row group waits in memory until it is whole, with a dictionary for each column.
    const int64_t groupBytes = std::clamp<int64_t>(memoryPolicy().budget / 16, 16 << 20, 128 << 20);
    const int64_t groupRows = std::clamp<int64_t>(groupBytes / table.bytesPerRow(), 1, 1 << 20);
    // What describes a column of a row group takes 3 KB until the end, which a wide table must keep in
    // bounds.
    const int64_t mostGroups = std::max<int64_t>(1, memoryPolicy().budget / 16 / 3000 / columns);
    const bool byColumn = table.rowCount() / groupRows > mostGroups;
    const auto properties = parquet::WriterProperties::Builder()
                                .max_row_group_length(byColumn ? table.rowCount() : groupRows)
                                ->dictionary_pagesize_limit(std::clamp((8 << 20) / columns, 8 << 10, 1 << 20))
                                ->compression(arrow::Compression::SNAPPY)
                                ->enable_page_checksum()
                                ->build();
    const auto arrowProperties =
        parquet::ArrowWriterProperties::Builder().store_schema()->set_use_threads(true)->build();
    ARROW_ASSIGN_OR_RAISE(const auto writer, FileWriter::Open(*source.schema(), arrow::default_memory_pool(),
                                                              borrowed, properties, arrowProperties));
    BEGIN_PARQUET_CATCH_EXCEPTIONS
    const auto writeBatch = [&](const arrow::RecordBatch& batch) { return writer->WriteRecordBatch(batch); };
    ARROW_RETURN_NOT_OK(byColumn
                            ? writeByColumn(table, source, table.rowCount() / mostGroups, *writer, progress)
                            : source.forEachBatch(writeBatch, progress));
    return writer->Close();
    END_PARQUET_CATCH_EXCEPTIONS
}

} // namespace casement
