#include "core/formats/arrowimport.h"

#include "core/table/chunkbuilder.h"

#include <arrow/array.h>
#include <arrow/compute/cast.h>
#include <arrow/scalar.h>
#include <arrow/util/key_value_metadata.h>

#include <cmath>

namespace casement {
namespace {

ColumnType typeFor(const arrow::DataType& type)
{
    const arrow::Type::type id = type.id();
    if (id == arrow::Type::DICTIONARY)
        return typeFor(*static_cast<const arrow::DictionaryType&>(type).value_type());
    if (id == arrow::Type::TIMESTAMP)
        return static_cast<const arrow::TimestampType&>(type).timezone().empty() ? ColumnType::DateTime
                                                                                 : ColumnType::Instant;
    return arrow::is_integer(id)    ? ColumnType::Int64
           : arrow::is_floating(id) ? ColumnType::Double
           : arrow::is_date(id)     ? ColumnType::Date
           : arrow::is_time(id)     ? ColumnType::Time
                                    : ColumnType::Varchar;
}

bool hasEmptyText(const arrow::ArrayData& texts)
{
    const TextCells cells(texts);
    int64_t empty = 0;
    for (int64_t row = 0; row < texts.length; ++row)
        empty += cells[row].empty() ? 1 : 0;
    return empty > texts.GetNullCount();
}

Result<Chunk> describeEach(const arrow::Array& array)
{
    ChunkBuilder builder(ColumnType::Varchar);
    for (int64_t row = 0; row < array.length(); ++row) {
        ARROW_ASSIGN_OR_RAISE(const auto scalar, array.GetScalar(row));
        if (!scalar->is_valid)
            builder.addText({});
        else if (arrow::is_nested(array.type_id()))
            builder.addText(scalar->ToString());
        else if (const auto* bytes = dynamic_cast<const arrow::BaseBinaryScalar*>(scalar.get()))
            builder.addText(QByteArray(bytes->view()).toHex().toStdString());
        else
            return refuse("Its type, %1, is not read.", array.type()->ToString());
    }
    return builder.finish();
}

Result<Chunk> textChunk(const std::shared_ptr<arrow::Array>& array)
{
    const Chunk& dictionary = array->data()->dictionary;
    const bool staysCoded = dictionary && dictionary->type->id() == arrow::Type::STRING &&
                            dictionary->GetNullCount() == 0 &&
                            std::cmp_less_equal(dictionary->length, largestDictionary) &&
                            dictionary->length > 0 && !hasEmptyText(*dictionary);
    if (arrow::is_nested(array->type_id()))
        return describeEach(*array);
    const auto cast =
        arrow::compute::Cast(*array, staysCoded ? codedTextType() : arrowType(ColumnType::Varchar));
    if (!cast.ok())
        return describeEach(*array);
    const Chunk texts = (*cast)->data();
    if (staysCoded || !hasEmptyText(*texts))
        return texts;
    ChunkBuilder builder(ColumnType::Varchar);
    const TextCells cells(*texts);
    for (int64_t row = 0; row < texts->length; ++row)
        builder.addText(cells[row]);
    return builder.finish();
}

Result<Chunk> withoutNaN(const Chunk& reals)
{
    bool any = false;
    forEachValue<double>(*reals, [&](int64_t, double value) { any |= std::isnan(value); });
    if (!any)
        return reals;
    std::vector<Value> values(reals->length);
    forEachValue<double>(
        *reals, [&](int64_t row, double value) { values[row] = std::isnan(value) ? Value() : Value(value); });
    return makeChunk(ColumnType::Double, values);
}

} // namespace

Column columnFor(const arrow::Field& field)
{
    const auto entry = [&](const char* key) {
        return field.metadata() ? toQString(field.metadata()->Get(key).ValueOr("")) : QString();
    };
    return {toQString(field.name()), typeFor(*field.type()), entry("label"), entry("format")};
}

Result<Chunk> chunkFor(const std::shared_ptr<arrow::Array>& array, ColumnType type)
{
    if (array->null_count() == array->length() && array->type_id() != arrow::Type::DOUBLE)
        return repeatedChunk(type, {}, array->length());
    if (type == ColumnType::Varchar)
        return textChunk(array);
    const auto cast = arrow::compute::Cast(*array, arrowType(type));
    if (!cast.ok())
        return refuse("The type %1 cannot hold all its values exactly. %2.", typeName(type),
                      messageOf(cast.status()));
    return type == ColumnType::Double ? withoutNaN((*cast)->data()) : (*cast)->data();
}

} // namespace casement
