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

ArrowExport::ArrowExport(const Table& table, Text text) : m_table(table)
{
    arrow::FieldVector fields;
    for (int index = 0; index < table.columnCount(); ++index) {
        const Column& column = table.column(index);
        const auto& type =
            text == CodedText && hasOneDictionary(table, index) ? codedTextType() : arrowType(column.type);
        fields.push_back(arrow::field(column.name.toStdString(), type, true, metadataOf(column)));
    }
    m_schema = arrow::schema(std::move(fields));
}

Status ArrowExport::forEachBatch(const std::function<Status(const arrow::RecordBatch&)>& use,
                                 Progress& progress) const
{
    progress.restart(std::ssize(m_table.batches()));
    for (const BatchPtr& batch : m_table.batches()) {
        ARROW_RETURN_NOT_OK(progress.step());
        std::vector<Chunk> chunks = batch->chunks;
        for (int index = 0; index < m_schema->num_fields(); ++index) {
            if (m_schema->field(index)->type() != codedTextType()) {
                ARROW_ASSIGN_OR_RAISE(chunks[index], plainText(chunks[index]));
            }
        }
        ARROW_RETURN_NOT_OK(use(*arrow::RecordBatch::Make(m_schema, batch->rows, std::move(chunks))));
    }
    return Status::OK();
}

} // namespace casement
