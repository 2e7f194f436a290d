#include "core/formats/arrow/metadata.h"

#include "core/base/phrase.h"

#include <QJsonDocument>

#include <arrow/buffer.h>
#include <arrow/io/memory.h>
#include <arrow/ipc/dictionary.h>
#include <arrow/ipc/reader.h>
#include <arrow/ipc/writer.h>
#include <arrow/util/key_value_metadata.h>

namespace casement {

std::shared_ptr<arrow::KeyValueMetadata> metadataOf(const Column& column)
{
    if (column.label.isEmpty() && column.format.isEmpty() && column.valueLabels.isEmpty())
        return nullptr;
    auto metadata = arrow::key_value_metadata({"label", "format"},
                                              {column.label.toStdString(), column.format.toStdString()});
    if (!column.valueLabels.isEmpty())
        metadata->Append(
            "valueLabels",
            QJsonDocument::fromVariant(column.valueLabels).toJson(QJsonDocument::Compact).toStdString());
    return metadata;
}

void readMetadata(const arrow::KeyValueMetadata* metadata, Column& column)
{
    if (!metadata)
        return;
    column.label = toQString(metadata->Get("label").ValueOr(""));
    if (metadata->Contains("format"))
        column.format = toQString(metadata->Get("format").ValueOr(""));
    column.valueLabels =
        QJsonDocument::fromJson(QByteArray::fromStdString(metadata->Get("valueLabels").ValueOr("")))
            .toVariant()
            .toMap();
}

QByteArray packType(const std::shared_ptr<arrow::DataType>& type)
{
    const auto message = arrow::ipc::SerializeSchema(arrow::Schema({arrow::field("", type)}));
    return message.ok() ? QByteArray::fromStdString((*message)->ToString()) : QByteArray();
}

std::shared_ptr<arrow::DataType> unpackType(const QByteArray& packed)
{
    arrow::io::BufferReader bytes(arrow::Buffer::FromString(packed.toStdString()));
    arrow::ipc::DictionaryMemo dictionaries;
    const auto schema = arrow::ipc::ReadSchema(&bytes, &dictionaries);
    return schema.ok() && (*schema)->num_fields() == 1 ? (*schema)->field(0)->type() : nullptr;
}

} // namespace casement
