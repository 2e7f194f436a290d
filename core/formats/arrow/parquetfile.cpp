#include "core/formats/arrow/parquetfile.h"

#include "core/formats/arrow/damage.h"
#include "core/formats/arrow/flatcolumn.h"
#include "core/formats/arrow/importing.h"
#include "core/table/chunkbuilder.h"

#include <arrow/array/util.h>
#include <arrow/io/interfaces.h>
#include <arrow/record_batch.h>
#include <arrow/scalar.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/exception.h>
#include <parquet/statistics.h>

#include <numeric>
#include <ranges>

namespace casement {
namespace {

using parquet::arrow::FileReader;
using parquet::arrow::SchemaField;

/// A batch should still be in the cache when it is checked and copied.
int64_t batchRowsFor(const parquet::FileMetaData& metadata)
{
    constexpr int64_t batchBytes = 2 << 20;
    int64_t rowBytes = 1;
    if (metadata.num_row_groups() > 0)
        rowBytes +=
            metadata.RowGroup(0)->total_byte_size() / std::max<int64_t>(1, metadata.RowGroup(0)->num_rows());
    const int64_t rows = batchBytes / std::max<int64_t>(1, rowBytes);
    // A wide table needs enough rows in each batch all the same.
    return std::clamp<int64_t>(std::max(rows, std::min<int64_t>(32 * rows, 2048)), 1, 16'384);
}

Result<std::shared_ptr<FileReader>> openReader(const FilePtr& file, const ImportOptions& options)
{
    BEGIN_PARQUET_CATCH_EXCEPTIONS
    parquet::ReaderProperties checked;
    checked.set_page_checksum_verification(true);
    // Pages are then read one by one through the cache, rather than whole columns into fresh memory.
    checked.enable_buffered_stream();

    parquet::arrow::FileReaderBuilder builder;
    ARROW_RETURN_NOT_OK(builder.Open(file, checked));
    const auto metadata = builder.raw_reader()->metadata();
    // With too few row groups to go round, threads share the columns.
    parquet::ArrowReaderProperties properties(metadata->num_row_groups() < options.threads &&
                                              options.threads > 1);
    properties.set_pre_buffer(false);
    properties.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
    properties.set_batch_size(
        std::clamp<int64_t>(options.maxRows.value_or(INT64_MAX), 1, batchRowsFor(*metadata)));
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

bool isFlat(const FileReader& reader, size_t column)
{
    const SchemaField& field = reader.manifest().schema_fields[column];
    return field.is_leaf() &&
           FlatColumn::suits(*reader.manifest().descr->Column(field.column_index), *field.field->type());
}

/// Some rows of a row group.
struct Part {
    int group;
    int64_t first;
    int64_t rows;
};

/// Row groups are split if that keeps more threads busy, and if every column can start at any row.
std::vector<Part> partsOf(const FileReader& reader, int threads)
{
    constexpr int64_t fewestRows = 50'000;
    const auto metadata = reader.parquet_reader()->metadata();
    const int groups = metadata->num_row_groups();
    const bool split =
        groups < 4 * threads && std::ranges::all_of(
                                    std::views::iota(size_t{0}, reader.manifest().schema_fields.size()),
                                    [&](size_t column) { return isFlat(reader, column); });
    std::vector<Part> parts;
    for (int group = 0; group < groups; ++group) {
        const int64_t rows = metadata->RowGroup(group)->num_rows();
        const int64_t count =
            split ? std::clamp<int64_t>(rows / fewestRows, 1, threads / std::gcd(groups, threads)) : 1;
        for (int64_t index = 0, each = rows / count; index < count; ++index)
            parts.push_back({group, index * each, index + 1 < count ? each : rows - index * each});
    }
    return parts;
}

/// Where the wanted columns of a row group lie.
std::vector<arrow::io::ReadRange> rangesOf(const FileReader& reader, int group,
                                           const std::vector<bool>& wanted)
{
    std::vector<int> leaves;
    for (size_t index = 0; index < wanted.size(); ++index) {
        if (wanted[index])
            addLeaves(reader.manifest().schema_fields[index], leaves);
    }
    const auto metadata = reader.parquet_reader()->metadata()->RowGroup(group);
    std::vector<arrow::io::ReadRange> ranges;
    for (const int leaf : leaves) {
        const auto chunk = metadata->ColumnChunk(leaf);
        ranges.push_back(
            {chunk->has_dictionary_page() ? chunk->dictionary_page_offset() : chunk->data_page_offset(),
             chunk->total_compressed_size()});
    }
    return ranges;
}

Status readPart(FileReader& reader, const Part& part, const std::vector<Column>& columns,
                const std::vector<bool>& wanted, const TypedFile::Emit& emit)
{
    const auto group = reader.parquet_reader()->RowGroup(part.group);
    std::vector<std::unique_ptr<FlatColumn>> flats(columns.size());
    std::vector<int> otherLeaves;
    for (size_t index = 0; index < columns.size(); ++index) {
        const SchemaField& field = reader.manifest().schema_fields[index];
        if (wanted[index] && isFlat(reader, index))
            flats[index] =
                FlatColumn::open(*group, field.column_index, field.field->type(), columns[index], part.first);
        else if (wanted[index])
            addLeaves(field, otherLeaves);
    }
    std::unique_ptr<arrow::RecordBatchReader> others;
    if (!otherLeaves.empty())
        ARROW_RETURN_NOT_OK(asDamage(reader.GetRecordBatchReader({part.group}, otherLeaves).Value(&others)));

    bool more = true;
    for (int64_t left = part.rows; more && left > 0;) {
        Batch batch{std::min(left, reader.properties().batch_size()), std::vector<Chunk>(columns.size())};
        std::shared_ptr<arrow::RecordBatch> records;
        if (others) {
            ARROW_RETURN_NOT_OK(asDamage(others->ReadNext(&records)));
            if (!records)
                break;
            ARROW_RETURN_NOT_OK(asDamage(records->Validate()));
            batch.rows = records->num_rows();
        }
        for (int index = 0, next = 0; index < std::ssize(columns); ++index) {
            if (wanted[index]) {
                ARROW_ASSIGN_OR_RAISE(batch.chunks[index],
                                      flats[index]
                                          ? flats[index]->read(batch.rows)
                                          : checkedChunkFor(records->column(next++), columns[index]));
            }
        }
        left -= batch.rows;
        ARROW_ASSIGN_OR_RAISE(more, emit(std::move(batch)));
    }
    return Status::OK();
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
    const std::vector<Part> parts = partsOf(*reader, request.options.threads);
    TypedFile typed{.columns = columnsFor(*schema, request.misfits), .parts = parts.size()};
    for (const Part& part : parts)
        typed.rows += part.rows;
    const bool announces =
        request.member.volume && request.member.volume->isDistant() && !request.options.maxRows;
    typed.read = [reader, parts, columns = typed.columns, file,
                  announces](size_t part, const std::vector<bool>& wanted, const TypedFile::Emit& emit) {
        return catchingDamage([&] {
            if (announces)
                ARROW_RETURN_NOT_OK(file->WillNeed(rangesOf(*reader, parts[part].group, wanted)));
            return readPart(*reader, parts[part], columns, wanted, emit);
        });
    };
    typed.bounds = [reader, parts, columns = typed.columns](size_t part, int column) {
        return TypedFile::Bounds{
            parts[part].rows,
            column < 0 ? nullptr
                       : boundsOf(*reader, parts[part].group, column, columns[column]).ValueOr(nullptr)};
    };
    return typed;
}

} // namespace casement
