#include "core/formats/arrow/exporting.h"

#include "core/formats/arrow/importing.h"
#include "core/formats/arrow/metadata.h"
#include "core/table/chunkbuilder.h"

#include <arrow/array.h>
#include <arrow/compute/cast.h>
#include <arrow/json/from_string.h>
#include <arrow/record_batch.h>

namespace casement {
namespace {

using TypePtr = std::shared_ptr<arrow::DataType>;

bool hasOneDictionary(const Table& table, int column)
{
    const auto& batches = table.batches();
    return !batches.empty() && std::ranges::all_of(batches, [&](const BatchPtr& batch) {
        return isCoded(*batch->chunks[column]) &&
               batch->chunks[column]->dictionary == batches.front()->chunks[column]->dictionary;
    });
}

Result<std::shared_ptr<arrow::Array>> restored(const Chunk& chunk, ColumnType from, const TypePtr& type)
{
    if (arrow::is_nested(type->id())) {
        const TextCells cells(*chunk);
        std::string list = "[";
        for (int64_t row = 0; row < chunk->length; ++row)
            list.append(row > 0 ? "," : "").append(cells[row].empty() ? "null" : cells[row]);
        return arrow::json::ArrayFromJSONString(type, list + ']');
    }
    if (!isNumeric(from))
        return arrow::compute::Cast(*arrow::MakeArray(chunk), type);
    // Through their digits, as a double's own value is not the decimal that it stands for.
    ChunkBuilder digits(ColumnType::Varchar);
    for (int64_t row = 0; row < chunk->length; ++row)
        digits.addText(spell(valueAt(*chunk, from, row), from));
    ARROW_ASSIGN_OR_RAISE(const Chunk texts, digits.finish());
    return arrow::compute::Cast(*arrow::MakeArray(texts), type);
}

/// Whether the chunk would be read back from `type` as it is.
bool survives(const Chunk& chunk, const Column& column, const TypePtr& type)
{
    const Result<Chunk> back =
        restored(chunk, column.type, type).Map([&](const auto& array) { return chunkFor(array, column); });
    bool same = back.ok() && (*back)->length == chunk->length;
    for (int64_t row = 0; same && row < chunk->length; ++row)
        same = valueAt(*chunk, column.type, row) == valueAt(**back, column.type, row);
    return same;
}

/// Null if there is none, or if values have been put in that it cannot hold.
TypePtr originalTypeOf(const Table& table, int index)
{
    const Column& column = table.column(index);
    const TypePtr type = column.originalType.isEmpty() ? nullptr : unpackType(column.originalType);
    const bool suits = type && (column.type == ColumnType::Varchar || !arrow::is_nested(type->id()));
    return suits && std::ranges::all_of(
                        table.batches(),
                        [&](const BatchPtr& batch) { return survives(batch->chunks[index], column, type); })
               ? type
               : nullptr;
}

Result<Chunk> withSpecialsAsNaN(const Chunk& doubles)
{
    if (!hasSpecialMissing(*doubles))
        return doubles;
    ChunkBuilder builder(ColumnType::Double);
    for (int64_t row = 0; row < doubles->length; ++row)
        builder.add(missingCodeAt(*doubles, ColumnType::Double, row) == plainMissing
                        ? Value()
                        : doubles->GetValues<double>(1)[row]);
    return builder.finish();
}

} // namespace

ArrowExport::ArrowExport(const Table& table, Target target) : m_table(table), m_target(target)
{
    arrow::FieldVector fields;
    for (int index = 0; index < table.columnCount(); ++index) {
        const Column& column = table.column(index);
        TypePtr type = target == Segment ? nullptr : originalTypeOf(table, index);
        if (!type)
            type = target != ColumnarFile && hasOneDictionary(table, index) ? codedTextType()
                                                                            : arrowType(column.type);
        fields.push_back(arrow::field(column.name.toStdString(), type, true, metadataOf(column)));
    }
    m_schema = arrow::schema(std::move(fields));
}

Result<Chunk> ArrowExport::exported(const Chunk& chunk, int column) const
{
    const TypePtr& wanted = m_schema->field(column)->type();
    const ColumnType type = m_table.column(column).type;
    if (wanted == codedTextType())
        return chunk;
    if (wanted != arrowType(type))
        return restored(chunk, type, wanted).Map([](const auto& array) { return array->data(); });
    return type == ColumnType::Double && m_target == ColumnarFile ? withSpecialsAsNaN(chunk)
                                                                  : plainText(chunk);
}

Status ArrowExport::forEachBatch(const std::function<Status(const arrow::RecordBatch&)>& use,
                                 Progress& progress) const
{
    progress.restart(std::ssize(m_table.batches()));
    for (const BatchPtr& batch : m_table.batches()) {
        ARROW_RETURN_NOT_OK(progress.step());
        std::vector<Chunk> chunks(batch->chunks.size());
        for (int index = 0; index < m_schema->num_fields(); ++index) {
            ARROW_ASSIGN_OR_RAISE(chunks[index], exported(batch->chunks[index], index));
        }
        ARROW_RETURN_NOT_OK(use(*arrow::RecordBatch::Make(m_schema, batch->rows, std::move(chunks))));
    }
    return Status::OK();
}

} // namespace casement
