#pragma once

#include "core/base/progress.h"
#include "core/database/sqlcolumn.h"
#include "core/table/table.h"

#include <QVariant>

#include <functional>
#include <span>

namespace casement::db {

/// A cell as a server sends it. Its bytes last only until the next row.
using Sent = std::variant<std::monostate, int64_t, double, std::string_view>;

/// A NULL is null but valid.
QVariant toVariant(const Sent& sent);

/// For one thread. It stops the server's work once its Progress is cancelled. An IOError means that the line
/// broke, and that a new connection may do better.
class Connection {
public:
    using TakeRow = std::function<Status(std::span<const Sent>)>;
    using Answer = std::vector<QVariantList>;

    explicit Connection(Progress& progress) : m_progress(progress) {}
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    virtual ~Connection() = default;

    /// Hands over rows as they arrive, and tells how many were changed.
    virtual Result<int64_t> run(const QString& sql, const TakeRow& take) = 0;
    /// Adds the rows to a table that has just these columns, in the quickest way that the server has.
    virtual Status insert(const QString& relation, std::span<const SqlColumn> columns, const Table& rows) = 0;
    /// Ends a transaction, and cannot be cancelled.
    virtual Status commit() { return Status::OK(); }

    /// For a statement that gives no rows.
    Result<int64_t> execute(const QString& sql);
    /// For few rows.
    Result<Answer> ask(const QString& sql);
    /// The first value of each row.
    Result<QStringList> askTexts(const QString& sql);
    /// The first value, or -1 if there is no row.
    Result<int64_t> askCount(const QString& sql);

protected:
    const Progress& progress() const { return m_progress; }
    /// For insert(), whose progress it reports.
    Status forEachRow(const Table& table, const std::function<Status(std::span<const Value>)>& visit);

private:
    Progress& m_progress;
};

using ConnectionPtr = std::unique_ptr<Connection>;

/// Waits before another attempt, unless it is cancelled.
Status pause(std::chrono::milliseconds time, const Progress& progress);

} // namespace casement::db
