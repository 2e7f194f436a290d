#pragma once

#include "core/base/progress.h"

#include <QVariant>

#include <functional>
#include <span>

namespace casement::db {

/// For one thread. It stops the server's work once the Progress that it was made with is cancelled. An
/// IOError means that the line broke, and that a new connection may do better.
class Connection {
public:
    using TakeRow = std::function<Status(std::span<const QVariant>)>;
    using Answer = std::vector<QVariantList>;

    virtual ~Connection() = default;

    /// Rows are handed over as they arrive.
    virtual Status select(const QString& sql, const TakeRow& take) = 0;
    /// Tells how many rows were changed.
    virtual Result<int64_t> execute(const QString& sql) = 0;
    /// Ends a transaction, and cannot be cancelled.
    virtual Status commit() { return Status::OK(); }

    /// For few rows.
    Result<Answer> ask(const QString& sql)
    {
        Answer rows;
        ARROW_RETURN_NOT_OK(select(sql, [&](std::span<const QVariant> row) {
            rows.emplace_back(row.begin(), row.end());
            return Status::OK();
        }));
        return rows;
    }

    /// The first value of each row.
    Result<QStringList> askTexts(const QString& sql)
    {
        ARROW_ASSIGN_OR_RAISE(const Answer rows, ask(sql));
        QStringList texts;
        for (const QVariantList& row : rows)
            texts.append(row.front().toString());
        return texts;
    }
};

using ConnectionPtr = std::unique_ptr<Connection>;

/// Waits before another attempt, unless it is cancelled.
Status pause(std::chrono::milliseconds time, const Progress& progress);

} // namespace casement::db
