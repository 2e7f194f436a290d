#include "core/formats/arrow/parquetfile.h"

#include "core/formats/arrow/exporting.h"
#include "core/formats/arrow/importing.h"
#include "core/table/chunkbuilder.h"

#include <arrow/array/util.h>
#include <arrow/record_batch.h>
#include <arrow/scalar.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/arrow/writer.h>
#include <parquet/exception.h>
#include <parquet/statistics.h>

namespace casement {
namespace {

using parquet::arrow::FileReader;
using parquet::arrow::SchemaField;

Result<std::shared_ptr<FileReader>> openReader(const FilePtr& file, const ImportOptions& options)
{
    BEGIN_PARQUET_CATCH_EXCEPTIONS
    parquet::ReaderProperties checked;
    checked.set_page_checksum_verification(true);
    // Pages then pass through the cache, rather than whole columns through fresh memory.
    checked.enable_buffered_stream();
    checked.set_buffer_size(1 << 20);
    parquet::arrow::FileReaderBuilder builder;
    ARROW_RETURN_NOT_OK(builder.Open(file, checked));
    const auto metadata = builder.raw_reader()->metadata();
    // With too few row groups to go round, threads share the columns.
    parquet::ArrowReaderProperties properties(metadata->num_row_groups() < 4 * options.threads &&
                                              options.threads > 1);
    properties.set_pre_buffer(false);
    properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
    if (options.maxRows)
        properties.set_batch_size(std::clamp<int64_t>(*options.maxRows, 1, properties.batch_size()));
    for (int leaf = 0; leaf < metadata->num_columns() && metadata->num_row_groups() > 0; ++leaf) {
        const parquet::ColumnDescriptor& column = *metadata->schema()->Column(leaf);
        const auto chunk = metadata->RowGroup(0)->ColumnChunk(leaf);
        // Text that takes so little room has few values.
        const bool isFlatText = column.logical_type()->is_string() &&
                                column.path()->ToDotVector().size() == 1 &&
                                column.max_repetition_level() == 0;
        properties.set_read_dictionary(leaf, isFlatText &&
                                                 chunk->total_uncompressed_size() < 2 * chunk->num_values());
    }
    return builder.properties(properties)->Build();
    END_PARQUET_CATCH_EXCEPTIONS
}

void addLeaves(const SchemaField& field, std::vector<int>& leaves)
{
    if (field.is_leaf())
        leaves.push_back(field.column_index);
    for (const SchemaField& child : field.children)
        addLeaves(child, leaves);
}

Result<Chunk> boundsOf(const FileReader& reader, int group, int index, const Column& column)
{
    BEGIN_PARQUET_CATCH_EXCEPTIONS
    const SchemaField& field = reader.manifest().schema_fields[index];
    const auto statistics = field.is_leaf() ? reader.parquet_reader()
                                                  ->metadata()
                                                  ->RowGroup(group)
                                                  ->ColumnChunk(field.column_index)
                                                  ->statistics()
                                            : nullptr;
    if (!statistics || !statistics->HasMinMax() || !column.originalType.isEmpty())
        return Chunk();
    std::array<std::shared_ptr<arrow::Scalar>, 2> ends;
    ARROW_RETURN_NOT_OK(parquet::arrow::StatisticsAsScalars(*statistics, &ends.front(), &ends.back()));
    // Parquet orders text in another way than a WHERE does, and a time's unit is the field's.
    if (holdsBytes(column.type) ? !ends[0]->Equals(*ends[1]) : !ends[0]->type->Equals(field.field->type()))
        return Chunk();
    ChunkBuilder values(column.type);
    for (const auto& end : ends) {
        ARROW_ASSIGN_OR_RAISE(const auto array, arrow::MakeArrayFromScalar(*end, 1));
        ARROW_ASSIGN_OR_RAISE(const Chunk chunk, chunkFor(array, column));
        if (chunk->GetNullCount() > 0)
            return Chunk();
        values.add(valueAt(*chunk, column.type, 0));
    }
    // NaNs are missing too, and are not counted.
    if (column.type == ColumnType::Double || !statistics->HasNullCount() || statistics->null_count() > 0)
        values.addMissing(column.type == ColumnType::Double ? underscoreMissing : plainMissing);
    return values.finish();
    END_PARQUET_CATCH_EXCEPTIONS
}

} // namespace

Result<TypedFile> openParquetFile(const OpenRequest& request)
{
    ARROW_ASSIGN_OR_RAISE(const FilePtr file, request.member.randomAccess(request.progress));
    std::shared_ptr<FileReader> reader;
    ARROW_RETURN_NOT_OK(asDamage(openReader(file, request.options).Value(&reader)));
    std::shared_ptr<arrow::Schema> schema;
    ARROW_RETURN_NOT_OK(asDamage(reader->GetSchema(&schema)));
    const auto metadata = reader->parquet_reader()->metadata();
    TypedFile typed{.columns = columnsFor(*schema, request.misfits),
                    .parts = static_cast<size_t>(metadata->num_row_groups())};
    for (int group = 0; group < metadata->num_row_groups(); ++group)
        typed.rows += metadata->RowGroup(group)->num_rows();

    typed.read = [reader, columns = typed.columns](size_t group, const std::vector<bool>& wanted,
                                                   const TypedFile::Emit& emit) {
        std::vector<int> leaves;
        for (size_t index = 0; index < wanted.size(); ++index) {
            if (wanted[index])
                addLeaves(reader->manifest().schema_fields[index], leaves);
        }
        const auto batches = reader->GetRecordBatchReader({static_cast<int>(group)}, leaves);
        return batches.ok() ? emitAll(**batches, columns, wanted, emit) : asDamage(batches.status());
    };
    typed.bounds = [reader, metadata, columns = typed.columns](size_t part, int column) {
        const int group = static_cast<int>(part);
        return TypedFile::Bounds{
            metadata->RowGroup(group)->num_rows(),
            column < 0 ? nullptr : boundsOf(*reader, group, column, columns[column]).ValueOr(nullptr)};
    };
    return typed;
}

Status writeParquetFile(const Table& table, arrow::io::OutputStream& out, Progress& progress)
{
    const ArrowExport source(table, ArrowExport::ColumnarFile);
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
