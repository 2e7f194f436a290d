#include "core/database/decode.h"

#include "core/table/calendar.h"
#include "core/table/chunkbuilder.h"
#include "core/table/literal.h"

#include <fast_float/fast_float.h>

#include <charconv>

namespace casement::db {

namespace {

std::optional<Value> fromText(std::string_view text, ColumnType type)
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
bool hasTooManyDigits(std::string_view decimal)
{
    constexpr std::string_view counting = "123456789";
    decimal = decimal.substr(0, decimal.find_last_of(counting) + 1);
    decimal.remove_prefix(std::min(decimal.find_first_of(counting), decimal.size()));
    return std::ranges::count_if(decimal, isDigit) > 15;
}

/// Gathers the rows that arrive into a batch.
class BatchCollector {
public:
    explicit BatchCollector(std::span<const Selected> items) : m_items(items)
    {
        for (const Selected& item : items)
            m_builders.emplace_back(item.column.type);
    }

    bool isEmpty() const { return m_rows == 0; }
    bool isFull() const { return m_bytes >= 1 << 20 && (m_rows >= 1024 || m_bytes >= 32 << 20); }

    Status add(std::span<const Sent> row)
    {
        if (row.size() != m_items.size())
            return refuse("The server sent other columns than were asked for.");
        for (size_t index = 0; index < row.size(); ++index) {
            if (const Column& column = m_items[index].column;
                !add(row[index], m_items[index], m_builders[index]))
                return refuse(
                    "Column %1 holds %2, which its type %3 cannot. If the table has changed, load it again.",
                    column.name, excerpt(toVariant(row[index]).toString()), typeName(column.type));
        }
        ++m_rows;
        m_bytes += row.size() * sizeof(int64_t);
        return Status::OK();
    }

    /// Leaves it empty.
    Result<Batch> take()
    {
        BatchCollector full = std::exchange(*this, BatchCollector(m_items));
        Batch batch{full.m_rows};
        for (size_t index = 0; index < m_items.size(); ++index) {
            ARROW_ASSIGN_OR_RAISE(const Chunk chunk, full.m_builders[index].finish());
            if (const Column& column = m_items[index].column;
                column.type == ColumnType::Varchar && !isSoundText(*chunk))
                return refuse("Some text of column %1 is not UTF-8. Leave it out with vars.", column.name);
            batch.chunks.push_back(chunk);
        }
        return batch;
    }

private:
    bool add(const Sent& sent, const Selected& item, ChunkBuilder& builder)
    {
        const auto* const text = std::get_if<std::string_view>(&sent);
        if (text && holdsBytes(item.column.type)) {
            builder.addText(*text);
            m_bytes += text->size();
            return true;
        }
        const std::optional<Value> value = decode(sent, item.column.type);
        if (!value || (text && item.isDecimal && hasTooManyDigits(*text)))
            return false;
        builder.add(*value);
        return true;
    }

    std::span<const Selected> m_items;
    std::vector<ChunkBuilder> m_builders;
    int64_t m_rows = 0;
    size_t m_bytes = 0;
};

} // namespace

std::optional<Value> decode(const Sent& sent, ColumnType type)
{
    if (sent.index() == 0)
        return Value();
    if (holdsBytes(type))
        return std::nullopt;
    if (const auto* integer = std::get_if<int64_t>(&sent)) {
        if (type == ColumnType::Double)
            return fitsDouble(*integer) ? std::optional<Value>(static_cast<double>(*integer)) : std::nullopt;
        return type == ColumnType::Int64 || CalendarRange::of(type).holds(*integer)
                   ? std::optional<Value>(*integer)
                   : std::nullopt;
    }
    if (const auto* real = std::get_if<double>(&sent))
        return type == ColumnType::Double ? std::optional(realValue(*real)) : std::nullopt;
    return fromText(std::get<std::string_view>(sent), type);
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

Status selectBatches(Connection& connection, std::span<const Selected> items, const QString& rest,
                     const std::function<Status(Batch)>& take)
{

    // Under the name of a column, ORDER BY could take an item for that.
    QStringList list;
    for (const Selected& item : items)
        list.append(fill("%1 AS selected_%2_", item.sql, list.size()));
    BatchCollector rows(items);
    const auto handOver = [&]() -> Status {
        ARROW_ASSIGN_OR_RAISE(Batch batch, rows.take());
        return take(std::move(batch));
    };
    ARROW_RETURN_NOT_OK(
        connection.run(fill("SELECT %1 %2", list.join(", "), rest), [&](std::span<const Sent> row) {
            ARROW_RETURN_NOT_OK(rows.add(row));
            return rows.isFull() ? handOver() : Status::OK();
        }));
    return rows.isEmpty() ? Status::OK() : handOver();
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
