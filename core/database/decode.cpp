#include "core/database/decode.h"

#include "core/table/chunkbuilder.h"
#include "core/table/literal.h"

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>

namespace casement::db {
namespace {

std::optional<Value> fromText(const std::string& text, ColumnType type)
{
    const char* const end = text.data() + text.size();
    if (isNumeric(type) && text == "NaN")
        return Value();
    if (type == ColumnType::Double) {
        double real = 0;
        const auto read = fast_float::from_chars(text.data(), end, real);
        return read.ec == std::errc() && read.ptr == end ? std::optional<Value>(real) : std::nullopt;
    }
    if (type == ColumnType::Int64) {
        int64_t integer = 0;
        const auto read = std::from_chars(text.data(), end, integer);
        return read.ec == std::errc() && text.find_first_not_of(".0", read.ptr - text.data()) == text.npos
                   ? std::optional<Value>(integer)
                   : std::nullopt;
    }
    const std::optional<Literal> literal =
        parseAs(type == ColumnType::Instant ? ColumnType::DateTime : type, text, {});
    return literal ? std::optional(valueOf(*literal)) : std::nullopt;
}

/// A double gives back any 15 digits exactly.
bool hasTooManyDigits(const QString& decimal)
{
    const auto counts = [](QChar digit) { return digit >= u'1' && digit <= u'9'; };
    const auto first = std::ranges::find_if(decimal, counts);
    const auto end = std::find_if(decimal.rbegin(), std::make_reverse_iterator(first), counts).base();
    return end - first - std::count(first, end, u'.') > 15;
}

} // namespace

std::optional<Value> decode(const QVariant& sent, ColumnType type)
{
    if (sent.isNull())
        return Value();
    const int kind = sent.typeId();
    if (kind == QMetaType::QString || kind == QMetaType::QByteArray) {
        std::string text =
            kind == QMetaType::QString ? sent.toString().toStdString() : sent.toByteArray().toStdString();
        if (!holdsBytes(type))
            return fromText(text, type);
        return text.empty() ? Value() : Value(std::move(text));
    }
    if (holdsBytes(type) || (kind == QMetaType::Double && type != ColumnType::Double))
        return std::nullopt;
    if (type != ColumnType::Double)
        return int64_t{sent.toLongLong()};
    if (kind != QMetaType::Double && !fitsDouble(sent.toLongLong()))
        return std::nullopt;
    return std::isnan(sent.toDouble()) ? Value() : Value(sent.toDouble());
}

std::vector<Selected> Selected::allOf(const ServerTable& table)
{
    std::vector<Selected> items;
    for (const SqlColumn& column : table.columns) {
        const bool digits = column.isDecimal && column.column.type == ColumnType::Double;
        items.push_back({column.column,
                         digits ? column.raw : table.database->fetched(column.value, column.column.type),
                         digits});
    }
    return items;
}

Result<Value> decode(const QVariant& sent, const Selected& selected)
{
    std::optional<Value> value = decode(sent, selected.column.type);
    if (!value || (selected.isDecimal && hasTooManyDigits(sent.toString())))
        return refuse(
            "Column %1 holds %2, which its type %3 cannot. If the table has changed, load it again.",
            selected.column.name, excerpt(sent.toString()), typeName(selected.column.type));
    return std::move(*value);
}

Status selectBatches(Connection& connection, std::span<const Selected> items, const QString& rest,
                     const std::function<Status(Batch)>& take)
{
    constexpr size_t batchBytes = 4 << 20;
    // Under the name of a column, ORDER BY could take an item for that.
    QStringList list;
    for (const Selected& item : items)
        list.append(fill("%1 AS selected_%2_", item.sql, list.size()));
    std::vector<ChunkBuilder> builders;
    int64_t rows = 0;
    size_t bytes = 0;
    const auto handOver = [&]() -> Status {
        Batch batch{std::exchange(rows, 0)};
        for (ChunkBuilder& builder : std::exchange(builders, {})) {
            ARROW_ASSIGN_OR_RAISE(batch.chunks.emplace_back(), builder.finish());
        }
        bytes = 0;
        return take(std::move(batch));
    };
    ARROW_RETURN_NOT_OK(connection.select(
        fill("SELECT %1 %2", list.join(", "), rest), [&](std::span<const QVariant> row) -> Status {
            if (row.size() != items.size())
                return refuse("The server sent other columns than were asked for.");
            for (size_t index = 0; index < items.size(); ++index) {
                ARROW_ASSIGN_OR_RAISE(const Value value, decode(row[index], items[index]));
                (rows == 0 ? builders.emplace_back(items[index].column.type) : builders[index]).add(value);
                const auto* const text = std::get_if<std::string>(&value);
                bytes += sizeof(int64_t) + (text ? text->size() : 0);
            }
            ++rows;
            return bytes < batchBytes ? Status::OK() : handOver();
        }));
    return rows == 0 ? Status::OK() : handOver();
}

Result<TablePtr> selectTable(Connection& connection, std::span<const Selected> items, const QString& rest)
{
    std::vector<BatchPtr> batches;
    ARROW_RETURN_NOT_OK(selectBatches(connection, items, rest, [&](Batch batch) {
        batches.push_back(std::make_shared<Batch>(std::move(batch)));
        return Status::OK();
    }));
    std::vector<Column> columns;
    std::ranges::transform(items, std::back_inserter(columns), &Selected::column);
    return Table::make(std::move(columns), std::move(batches));
}

} // namespace casement::db
