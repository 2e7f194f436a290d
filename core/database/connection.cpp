#include "core/database/connection.h"

#include <QDeadlineTimer>

#include <thread>

namespace casement::db {

QVariant toVariant(const Sent& sent)
{
    if (const auto* integer = std::get_if<int64_t>(&sent))
        return qint64{*integer};
    if (const auto* real = std::get_if<double>(&sent))
        return *real;
    const auto* text = std::get_if<std::string_view>(&sent);
    return text ? toQString(*text) : QVariant::fromValue(nullptr);
}

Result<int64_t> Connection::execute(const QString& sql)
{
    return run(sql, [](std::span<const Sent>) { return Status::OK(); });
}

Result<Connection::Answer> Connection::ask(const QString& sql)
{
    Answer rows;
    ARROW_RETURN_NOT_OK(run(sql, [&](std::span<const Sent> row) {
        std::ranges::transform(row, std::back_inserter(rows.emplace_back()), toVariant);
        return Status::OK();
    }));
    return rows;
}

Result<QStringList> Connection::askTexts(const QString& sql)
{
    ARROW_ASSIGN_OR_RAISE(const Answer rows, ask(sql));
    QStringList texts;
    for (const QVariantList& row : rows)
        texts.append(row.front().toString());
    return texts;
}

Result<int64_t> Connection::askCount(const QString& sql)
{
    ARROW_ASSIGN_OR_RAISE(const Answer rows, ask(sql));
    return rows.empty() ? -1 : rows.front().front().toLongLong();
}

Status Connection::forEachRow(const Table& table, const std::function<Status(std::span<const Value>)>& visit)
{
    constexpr int64_t rowsBetweenChecks = 4096;
    m_progress.restart(table.rowCount());
    std::vector<Value> values(table.columnCount());
    for (const BatchPtr& batch : table.batches()) {
        for (int64_t row = 0; row < batch->rows; ++row) {
            for (int column = 0; column < table.columnCount(); ++column)
                values[column] = valueAt(*batch->chunks[column], table.column(column).type, row);
            ARROW_RETURN_NOT_OK(visit(values));
            m_progress.advance(1);
            if (row % rowsBetweenChecks == 0)
                ARROW_RETURN_NOT_OK(m_progress.check());
        }
    }
    return Status::OK();
}

Status pause(std::chrono::milliseconds time, const Progress& progress)
{
    for (const QDeadlineTimer end(time); !end.hasExpired() && !progress.isCancelled();)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return progress.check();
}

} // namespace casement::db
