#include "core/formats/arrow/orcfile.h"

#include "core/base/memory.h"
#include "core/formats/arrow/damage.h"
#include "core/formats/arrow/exporting.h"
#include "core/formats/arrow/importing.h"
#include "core/formats/arrow/orcbounds.h"
#include "core/table/retype.h"

#include <arrow/adapters/orc/adapter.h>
#include <arrow/table.h>

#include <future>

namespace casement {
namespace {

using arrow::adapters::orc::ORCFileReader;

Result<std::unique_ptr<ORCFileReader>> openReader(const FilePtr& file)
{
    auto reader = ORCFileReader::Open(file, arrow::default_memory_pool());
    ARROW_RETURN_NOT_OK(asDamage(reader.status()));
    return reader;
}

Status emitAll(arrow::RecordBatchReader& reader, const std::vector<Column>& columns,
               const std::vector<bool>& wanted, const TypedFile::Emit& emit)
{
    // Files have few stripes, so the next batch is decoded while this one is converted.
    const auto readNext = [&] { return std::async(std::launch::async, [&] { return reader.Next(); }); };
    for (auto next = readNext(); true;) {
        const Result<std::shared_ptr<arrow::RecordBatch>> records = next.get();
        if (!records.ok() || !*records)
            return asDamage(records.status());
        next = readNext();
        ARROW_ASSIGN_OR_RAISE(const bool more, emitRecords(**records, columns, wanted, emit));
        if (!more)
            return Status::OK();
    }
}

/// A reader has a position, so each stripe gets its own.
Status readStripe(const FilePtr& file, int64_t stripe, const std::vector<Column>& columns,
                  std::vector<bool> wanted, const TypedFile::Emit& emit)
{
    constexpr int64_t batchRows = 65'536;
    ARROW_ASSIGN_OR_RAISE(const auto reader, openReader(file));
    const arrow::adapters::orc::StripeInformation information = reader->GetStripeInformation(stripe);
    if (information.num_rows == 0)
        return Status::OK();
    // An empty choice would mean all.
    wanted.front() = wanted.front() || std::ranges::count(wanted, true) == 0;

    std::vector<int> fields;
    for (int index = 0; index < std::ssize(wanted); ++index) {
        if (wanted[index])
            fields.push_back(index);
    }
    ARROW_RETURN_NOT_OK(asDamage(reader->Seek(information.first_row_id)));
    const auto batches = reader->NextStripeReader(batchRows, fields);
    return batches.ok() && *batches ? emitAll(**batches, columns, wanted, emit) : asDamage(batches.status());
}

} // namespace

Result<TypedFile> openOrcFile(const OpenRequest& request)
{
    ARROW_ASSIGN_OR_RAISE(const FilePtr file, request.member.randomAccess(request.progress));
    TypedFile typed;
    std::vector<int64_t> stripeRows;
    ARROW_RETURN_NOT_OK(catchingDamage([&]() -> Status {
        ARROW_ASSIGN_OR_RAISE(const auto reader, openReader(file));
        const auto schema = reader->ReadSchema();
        ARROW_RETURN_NOT_OK(asDamage(schema.status()));
        typed = {.columns = columnsFor(**schema, request.misfits),
                 .rows = reader->NumberOfRows(),
                 .parts = static_cast<size_t>(reader->NumberOfStripes())};
        for (int64_t stripe = 0; stripe < reader->NumberOfStripes(); ++stripe)
            stripeRows.push_back(reader->GetStripeInformation(stripe).num_rows);
        return Status::OK();
    }));
    typed.read = [file, columns = typed.columns](size_t stripe, const std::vector<bool>& wanted,
                                                 const TypedFile::Emit& emit) {
        return catchingDamage(
            [&] { return readStripe(file, static_cast<int64_t>(stripe), columns, wanted, emit); });
    };
    typed.bounds = [file, stripeRows, columns = typed.columns](size_t stripe, int column) {
        TypedFile::Bounds bounds{stripeRows[stripe]};
        // Without statistics the stripe is read.
        if (column >= 0)
            std::ignore = catchingDamage(
                [&] { return stripeBounds(file, stripe, column, columns[column]).Value(&bounds.values); });
        return bounds;
    };
    return typed;
}

Status writeOrcFile(const Table& table, arrow::io::OutputStream& out, Progress& progress)
{
    // ORC has no time of day.
    TablePtr rows = std::make_shared<const Table>(table);
    for (int index = 0; index < table.columnCount(); ++index) {
        if (table.column(index).type == ColumnType::Time) {
            ARROW_ASSIGN_OR_RAISE(rows, retype(rows, index, {ColumnType::Varchar}, progress));
        }
    }
    const ArrowExport source(*rows, ArrowExport::ColumnarFile);
    arrow::adapters::orc::WriteOptions options;
    // The library gives each column compressors of its own, which take about a megabyte.
    if (int64_t{table.columnCount()} << 20 <= std::max<int64_t>(64 << 20, memoryPolicy().budget / 4))
        options.compression = arrow::Compression::ZSTD;
    return catchingDamage([&]() -> Status {
        ARROW_ASSIGN_OR_RAISE(const auto writer, arrow::adapters::orc::ORCFileWriter::Open(&out, options));
        ARROW_ASSIGN_OR_RAISE(const auto noRows, arrow::Table::MakeEmpty(source.schema()));
        ARROW_RETURN_NOT_OK(writer->Write(*noRows));
        ARROW_RETURN_NOT_OK(source.forEachBatch(
            [&](const arrow::RecordBatch& batch) { return writer->Write(batch); }, progress));
        return writer->Close();
    });
}

} // namespace casement
