#include "core/database/engines/qtconnection.h"

#include <QSqlDriver>
#include <QSqlQuery>
#include <QSqlRecord>
#include <QUuid>

#include <condition_variable>
#include <thread>

namespace casement::db {

QtConnection::QtConnection(const QString& driver, const Progress& progress)
    : m_progress(progress), m_database(QSqlDatabase::addDatabase(driver, QUuid::createUuid().toString()))
{
    m_database.setNumericalPrecisionPolicy(QSql::HighPrecision);
}

QtConnection::~QtConnection()
{
    const QString name = std::exchange(m_database, {}).connectionName();
    QSqlDatabase::removeDatabase(name);
}

void* QtConnection::handle() const
{
    return *static_cast<void* const*>(m_database.driver()->handle().constData());
}

Status QtConnection::select(const QString& sql, const TakeRow& take)
{
    return run(sql, take).status();
}

Result<int64_t> QtConnection::execute(const QString& sql)
{
    return run(sql, [](std::span<const QVariant>) { return Status::OK(); });
}

Status QtConnection::commit()
{
    QSqlQuery query(m_database);
    return query.exec("COMMIT") ? Status::OK() : explained(query.lastError());
}

Result<int64_t> QtConnection::run(const QString& sql, const TakeRow& take)
{
    ARROW_RETURN_NOT_OK(m_progress.check());
    QSqlQuery query(m_database);
    query.setForwardOnly(true);
    // The driver blocks, and would read all remaining rows before it let go of the query.
    std::atomic<bool> abandoned = false;
    const std::jthread watcher([&](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any woken;
        for (bool last = false; !last;) {
            woken.wait_for(lock, stop, std::chrono::milliseconds(20), [] { return false; });
            last = stop.stop_requested();
            if (abandoned || m_progress.isCancelled())
                interrupt();
        }
    });
    std::vector<QVariant> row(query.exec(sql) ? query.record().count() : 0);
    while (!row.empty() && query.next()) {
        for (size_t column = 0; column < row.size(); ++column)
            row[column] = query.value(static_cast<int>(column));
        if (const Status taken = take(row); !taken.ok()) {
            abandoned = true;
            return taken;
        }
    }
    ARROW_RETURN_NOT_OK(m_progress.check());
    if (query.lastError().isValid())
        return explained(query.lastError());
    return query.numRowsAffected();
}

} // namespace casement::db
