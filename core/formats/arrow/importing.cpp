#include "core/formats/arrow/importing.h"

#include "core/base/names.h"
#include "core/formats/arrow/damage.h"
#include "core/formats/arrow/metadata.h"
#include "core/formats/arrow/nestedtext.h"
#include "core/table/calendar.h"
#include "core/table/chunkbuilder.h"
#include "core/table/numberloops.h"

#include <arrow/array.h>
#include <arrow/compute/cast.h>
#include <arrow/extension_type.h>
#include <arrow/record_batch.h>
#include <arrow/util/decimal.h>

#include <cmath>

namespace casement {
namespace {

using arrow::Type;
using ArrayPtr = std::shared_ptr<arrow::Array>;

std::shared_ptr<arrow::DataType> storageOf(const std::shared_ptr<arrow::DataType>& type)
{
    if (type->id() == Type::EXTENSION)
        return static_cast<const arrow::ExtensionType&>(*type).storage_type();
    return type->id() == Type::DICTIONARY ? static_cast<const arrow::DictionaryType&>(*type).value_type()
                                          : type;
}

ColumnType typeFor(const arrow::DataType& type)
{
    const Type::type id = type.id();
    if (id == Type::TIMESTAMP)
        return static_cast<const arrow::TimestampType&>(type).timezone().empty() ? ColumnType::DateTime
                                                                                 : ColumnType::Instant;
    if (arrow::is_decimal(id))
        return static_cast<const arrow::DecimalType&>(type).scale() == 0 ? ColumnType::Int64
                                                                         : ColumnType::Double;
    if (id == Type::BINARY || id == Type::LARGE_BINARY || id == Type::BINARY_VIEW ||
        id == Type::FIXED_SIZE_BINARY)
        return ColumnType::Varbinary;
    return arrow::is_integer(id)    ? ColumnType::Int64
           : arrow::is_floating(id) ? ColumnType::Double
           : arrow::is_date(id)     ? ColumnType::Date
           : arrow::is_time(id)     ? ColumnType::Time
                                    : ColumnType::Varchar;
}

bool hasEmptyText(const arrow::ArrayData& texts)
{
    const auto* const offsets = texts.GetValues<int32_t>(1);
    const Presence present(texts);
    for (int64_t row = 0; row < texts.length; ++row) {
        if (offsets[row] == offsets[row + 1] && present[row])
            return true;
    }
    return false;
}

Result<Chunk> jsonChunk(const arrow::Array& array)
{
    ChunkBuilder builder(ColumnType::Varchar);
    std::string text;
    for (int64_t row = 0; row < array.length(); ++row) {
        text.clear();
        ARROW_RETURN_NOT_OK(asDamage(appendJson(array, row, text)));
        builder.addText(text == "null" ? std::string_view() : text);
    }
    return builder.finish();
}

/// Arrow spells no year past 32767. Null if microseconds cannot hold the values.
Result<Chunk> spelledMoments(const arrow::Array& array)
{
    const ColumnType type = typeFor(*array.type());
    const auto cast = arrow::compute::Cast(array, arrowType(type));
    if (!cast.ok())
        return Chunk();
    ChunkBuilder builder(ColumnType::Varchar);
    for (int64_t row = 0; row < array.length(); ++row)
        builder.addText(spell(valueAt(*(*cast)->data(), type, row), type));
    return builder.finish();
}

Result<Chunk> bytesChunk(const arrow::Array& array, ColumnType type)
{
    const auto* stamps = dynamic_cast<const arrow::TimestampType*>(array.type().get());
    if (arrow::is_date(array.type_id()) || (stamps && stamps->unit() != arrow::TimeUnit::NANO)) {
        ARROW_ASSIGN_OR_RAISE(Chunk spelled, spelledMoments(array));
        if (spelled)
            return spelled;
    }
    const Chunk& dictionary = array.data()->dictionary;
    const bool staysCoded = dictionary && dictionary->type->id() == Type::STRING &&
                            dictionary->GetNullCount() == 0 &&
                            std::cmp_less_equal(dictionary->length, largestDictionary) &&
                            dictionary->length > 0 && !hasEmptyText(*dictionary);
    const auto cast = arrow::is_nested(array.type_id())
                          ? Result<ArrayPtr>(Status::Invalid(""))
                          : arrow::compute::Cast(array, staysCoded ? codedTextType() : arrowType(type));
    if (!cast.ok())
        return type == ColumnType::Varchar && !arrow::is_string(storageOf(array.type())->id())
                   ? jsonChunk(array)
                   : asDamage(cast.status());
    Chunk texts = (*cast)->data();
    if (staysCoded)
        texts->dictionary = dictionary;
    if (staysCoded || !hasEmptyText(*texts))
        return texts;
    ChunkBuilder builder(type);
    const TextCells cells(*texts);
    for (int64_t row = 0; row < texts->length; ++row)
        builder.addText(cells[row]);
    return builder.finish();
}

/// A double gives back any 15 digits exactly.
Result<Chunk> decimalChunk(const arrow::Array& array, const Column& column)
{
    constexpr int exactDigits = 15;
    const int scale = static_cast<const arrow::DecimalType&>(*storageOf(array.type())).scale();
    const auto wide =
        arrow::compute::Cast(array, arrow::decimal128(arrow::Decimal128Type::kMaxPrecision, scale));
    if (!wide.ok() || scale < 0 || scale > 22)
        return misfit(column.name);
    const auto& decimals = static_cast<const arrow::Decimal128Array&>(**wide);
    ChunkBuilder builder(ColumnType::Double);
    for (int64_t row = 0; row < decimals.length(); ++row) {
        arrow::Decimal128 digits = decimals.IsNull(row) ? 0 : arrow::Decimal128(decimals.GetValue(row));
        int places = scale;
        for (; places > 0 && !digits.FitsInPrecision(exactDigits) && digits % 10 == 0; --places)
            digits /= 10;
        if (!digits.FitsInPrecision(exactDigits))
            return misfit(column.name);
        builder.add(decimals.IsNull(row)
                        ? Value()
                        : static_cast<double>(static_cast<int64_t>(digits)) / std::pow(10.0, places));
    }
    return builder.finish();
}

Result<Chunk> withoutNaN(const Chunk& reals)
{
    // Under nulls too, which costs nothing and spares a test for each row.
    if (!hasNaN(std::span(reals->GetValues<double>(1), reals->length)))
        return reals;
    ChunkBuilder builder(ColumnType::Double);
    const Presence present(*reals);
    for (int64_t row = 0; row < reals->length; ++row) {
        if (const double value = reals->GetValues<double>(1)[row]; present[row] && !std::isnan(value))
            builder.add(value);
        else
            builder.addMissing(decodeMissing(value));
    }
    return builder.finish();
}

/// Dates far outside the calendar would overflow it.
bool isInCalendar(const arrow::ArrayData& chunk, ColumnType type)
{

    Scratch<int64_t> scratch;
    const auto [least, greatest] = extremesOf(presentValues(chunk, type, scratch));
    return CalendarRange::of(type).holds(least) && CalendarRange::of(type).holds(greatest);
}

} // namespace

Column columnFor(const arrow::Field& field, bool misfit)
{
    const std::shared_ptr<arrow::DataType> type = storageOf(field.type());
    Column column{toQString(field.name()), misfit ? ColumnType::Varchar : typeFor(*type)};
    const bool isDecimal = arrow::is_decimal(type->id());
    if (isDecimal && column.type == ColumnType::Double)
        column.format = QString("32.%1").arg(static_cast<const arrow::DecimalType&>(*type).scale());
    const bool isOtherZone = column.type == ColumnType::Instant &&
                             static_cast<const arrow::TimestampType&>(*type).timezone() != "UTC";
    const bool isSpelled = column.type == ColumnType::Varchar && !arrow::is_string(type->id()) &&
                           type->id() != Type::STRING_VIEW;
    if (isDecimal || isOtherZone || isSpelled)
        column.originalType = packType(type);
    readMetadata(field.metadata().get(), column);
    return column;
}

std::vector<Column> columnsFor(const arrow::Schema& schema, const Misfits& misfits)
{
    std::vector<Column> columns;
    for (const auto& field : schema.fields())
        columns.push_back(columnFor(*field, misfits.contains(nameKey(toQString(field->name())))));
    return columns;
}

Result<Chunk> chunkFor(const ArrayPtr& array, const Column& column)
{
    const ColumnType type = column.type;
    if (array->type_id() == Type::EXTENSION)
        return chunkFor(static_cast<const arrow::ExtensionArray&>(*array).storage(), column);
    if (array->null_count() == array->length() && array->type_id() != Type::DOUBLE)
        return repeatedChunk(type, {}, array->length());
    if (holdsBytes(type))
        return bytesChunk(*array, type);
    if (type == ColumnType::Double && arrow::is_decimal(storageOf(array->type())->id()))
        return decimalChunk(*array, column);
    const auto cast = arrow::compute::Cast(*array, arrowType(type));
    if (!cast.ok() || (!isNumeric(type) && !isInCalendar(*(*cast)->data(), type)))
        return misfit(column.name);
    return type == ColumnType::Double ? withoutNaN((*cast)->data()) : (*cast)->data();
}

Result<Chunk> checkedChunkFor(const ArrayPtr& array, const Column& column)
{
    ARROW_RETURN_NOT_OK(asDamage(array->Validate()));
    if (!arrow::is_primitive(array->type_id()) && !isSoundText(*array->data()))
        ARROW_RETURN_NOT_OK(asDamage(array->ValidateFull()));
    return chunkFor(array, column);
}

Result<bool> emitRecords(const arrow::RecordBatch& records, const std::vector<Column>& columns,
                         const std::vector<bool>& wanted, const TypedFile::Emit& emit)
{
    const bool hasAll = std::cmp_equal(records.num_columns(), columns.size());
    if (!hasAll && records.num_columns() != std::ranges::count(wanted, true))
        return damaged(phrase("its rows do not have its columns"));
    ARROW_RETURN_NOT_OK(asDamage(records.Validate()));
    Batch batch{records.num_rows(), std::vector<Chunk>(columns.size())};
    for (int index = 0, next = 0; index < std::ssize(columns); ++index) {
        if (!wanted[index])
            continue;
        ARROW_ASSIGN_OR_RAISE(batch.chunks[index],
                              checkedChunkFor(records.column(hasAll ? index : next++), columns[index]));
    }
    return emit(std::move(batch));
}

} // namespace casement
