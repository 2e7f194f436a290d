#include "core/database/engines/sqliteconnection.h"

#include "core/database/engines/sqlitefunctions.h"

#include <QFileInfo>

#include <sqlite3.h>

namespace casement::db {
namespace {

using StatementPtr = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

Sent cellOf(sqlite3_value* value)
{
    switch (sqlite3_value_type(value)) {
    case SQLITE_NULL: return {};
    case SQLITE_INTEGER: return int64_t{sqlite3_value_int64(value)};
    case SQLITE_FLOAT: return sqlite3_value_double(value);
    default: return bytesOf(value);
    }
}

/// Dates and times are kept as text. The value and `room` must last until the statement has run.
int bind(sqlite3_stmt* statement, int place, const Value& value, ColumnType type, std::string& room)
{
    if (isMissing(value))
        return sqlite3_bind_null(statement, place);
    if (type == ColumnType::Int64)
        return sqlite3_bind_int64(statement, place, std::get<int64_t>(value));
    if (type == ColumnType::Double)
        return sqlite3_bind_double(statement, place, std::get<double>(value));
    const std::string& bytes = holdsBytes(type) ? std::get<std::string>(value) : room = spell(value, type);
    return type == ColumnType::Varbinary
               ? sqlite3_bind_blob64(statement, place, bytes.data(), bytes.size(), SQLITE_STATIC)
               : sqlite3_bind_text64(statement, place, bytes.data(), bytes.size(), SQLITE_STATIC,
                                     SQLITE_UTF8);
}

class SqliteConnection : public Connection {
public:
    using Connection::Connection;

    Status open(const QString& file, Database::Access access)
    {
        constexpr int millisForLocks = 5000;
        constexpr int stepsBetweenChecks = 10'000;
        const int flags = access == Database::Reading ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
        sqlite3* opened = nullptr;
        const int code =
            sqlite3_open_v2(file.toUtf8().constData(), &opened, flags | SQLITE_OPEN_NOMUTEX, nullptr);
        m_file.reset(opened);
        ARROW_RETURN_NOT_OK(check(code));
        sqlite3_busy_timeout(opened, millisForLocks);
        const auto isCancelled = [](void* self) -> int {
            return static_cast<SqliteConnection*>(self)->progress().isCancelled();
        };
        sqlite3_progress_handler(opened, stepsBetweenChecks, isCancelled, this);
        addFunctions(opened);
        return Status::OK();
    }

    Result<int64_t> run(const QString& sql, const TakeRow& take) override
    {
        ARROW_ASSIGN_OR_RAISE(const StatementPtr statement, prepare(sql));
        std::vector<Sent> row(sqlite3_column_count(statement.get()));
        int code = sqlite3_step(statement.get());
        for (; code == SQLITE_ROW; code = sqlite3_step(statement.get())) {
            for (int column = 0; column < std::ssize(row); ++column)
                row[column] = cellOf(sqlite3_column_value(statement.get(), column));
            ARROW_RETURN_NOT_OK(take(row));
        }
        ARROW_RETURN_NOT_OK(progress().check());
        ARROW_RETURN_NOT_OK(check(code));
        return sqlite3_changes64(m_file.get());
    }

    Status insert(const QString& relation, std::span<const SqlColumn> columns, const Table& rows) override
    {
        ARROW_ASSIGN_OR_RAISE(const StatementPtr statement,
                              prepare(fill("INSERT INTO %1 VALUES (%2)", relation,
                                           QStringList(std::ssize(columns), "?").join(u','))));
        std::vector<std::string> rooms(columns.size());
        return forEachRow(rows, [&](std::span<const Value> values) {
            for (int index = 0; index < std::ssize(values); ++index)
                ARROW_RETURN_NOT_OK(check(bind(statement.get(), index + 1, values[index],
                                               columns[index].column.type, rooms[index])));
            sqlite3_step(statement.get());
            return check(sqlite3_reset(statement.get()));
        });
    }

    Status commit() override
    {
        sqlite3_progress_handler(m_file.get(), 0, nullptr, nullptr);
        return check(sqlite3_exec(m_file.get(), "COMMIT", nullptr, nullptr, nullptr));
    }

private:
    Result<StatementPtr> prepare(const QString& sql)
    {
        ARROW_RETURN_NOT_OK(progress().check());
        sqlite3_stmt* prepared = nullptr;
        ARROW_RETURN_NOT_OK(
            check(sqlite3_prepare_v2(m_file.get(), sql.toUtf8().constData(), -1, &prepared, nullptr)));
        return StatementPtr(prepared, sqlite3_finalize);
    }

    Status check(int code) const
    {
        if (code == SQLITE_OK || code == SQLITE_DONE)
            return Status::OK();
        ARROW_RETURN_NOT_OK(progress().check());
        return refuse("SQLite says: %1", withoutSecrets(sqlite3_errmsg(m_file.get())));
    }

    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> m_file{nullptr, sqlite3_close};
};

} // namespace

Result<ConnectionPtr> connectToSqlite(const QString& file, Database::Access access, Progress& progress)
{
    if (!QFileInfo(file).isFile())
        return refuse("The database is gone: %1", file);
    auto connection = std::make_unique<SqliteConnection>(progress);
    ARROW_RETURN_NOT_OK(connection->open(file, access));
    return connection;
}

} // namespace casement::db
