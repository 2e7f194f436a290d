#include "core/formats/arrowbridge.h"

#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <arrow/util/key_value_metadata.h>

namespace casement {
namespace {

bool hasOneDictionary(const Table& table, int column)
{
    const auto& batches = table.batches();
    return !batches.empty() && std::ranges::all_of(batches, [&](const BatchPtr& batch) {
        return isCoded(*batch->chunks[column]) &&
               batch->chunks[column]->dictionary == batches.front()->chunks[column]->dictionary;
    });
}

std::shared_ptr<arrow::KeyValueMetadata> metadataOf(const Column& column)
{
    if (column.label.isEmpty() && column.format.isEmpty())
        return nullptr;
    return arrow::key_value_metadata({"label", "format"},
                                     {column.label.toStdString(), column.format.toStdString()});
}

} // namespace

ArrowExport::ArrowExport(const Table& table)
{
    arrow::FieldVector fields;
    for (int index = 0; index < table.columnCount(); ++index) {
        const Column& column = table.column(index);
        const auto& type = hasOneDictionary(table, index) ? codedTextType() : arrowType(column.type);
        fields.push_back(arrow::field(column.name.toStdString(), type, true, metadataOf(column)));
    }
    m_schema = arrow::schema(std::move(fields));
}

Result<std::shared_ptr<arrow::RecordBatch>> ArrowExport::recordBatch(const Batch& batch) const
{
    std::vector<Chunk> chunks = batch.chunks;
    for (int index = 0; index < m_schema->num_fields(); ++index) {
        if (m_schema->field(index)->type() != codedTextType()) {
            ARROW_ASSIGN_OR_RAISE(chunks[index], plainText(chunks[index]));
        }
    }
    return arrow::RecordBatch::Make(m_schema, batch.rows, std::move(chunks));
}

} // namespace casement
