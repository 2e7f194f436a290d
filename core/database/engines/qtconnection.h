#pragma once

#include "core/database/connection.h"

#include <QSqlDatabase>
#include <QSqlError>

namespace casement::db {

/// A connection through a driver of Qt Sql.
class QtConnection : public Connection {
public:
    QtConnection(const QString& driver, const Progress& progress);
    ~QtConnection() override;
    QtConnection(const QtConnection&) = delete;
    QtConnection& operator=(const QtConnection&) = delete;

    Status select(const QString& sql, const TakeRow& take) override;
    Result<int64_t> execute(const QString& sql) override;
    Status commit() override;

protected:
    QSqlDatabase& database() { return m_database; }
    /// The driver's own, such as a PGconn.
    void* handle() const;
    /// Called on another thread, to end the statement that runs.
    virtual void interrupt() = 0;
    virtual Status explained(const QSqlError& error) const = 0;

private:
    Result<int64_t> run(const QString& sql, const TakeRow& take);

    const Progress& m_progress;
    QSqlDatabase m_database;
};

} // namespace casement::db
