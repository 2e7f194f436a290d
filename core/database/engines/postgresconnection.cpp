#include "core/database/engines/postgresconnection.h"

#include "core/base/system.h"
#include "core/database/engines/postgreswire.h"

#include <QRegularExpression>

#include <libpq-fe.h>

namespace casement::db {
namespace {

using ResultPtr = std::unique_ptr<PGresult, decltype(&PQclear)>;

/// libpq looks in its usual files and variables for what is empty.
std::vector<std::pair<const char*, QString>> settingsFor(const DataSource& source)
{
    const bool isSocket = source.text("server").startsWith(u'/');
    const QUrl address = source.address("server");
    const QString authorities =
        source.values()
            .value("caFile", qEnvironmentVariable("PGSSLROOTCERT", systemCertificates()))
            .toString();
    return {{"host", isSocket ? source.text("server") : address.host()},
            {"port", address.port() < 0 ? QString() : toQString(address.port())},
            {"dbname", source.text("database")},
            {"user", source.text("username")},
            {"password", source.secret("password")},
            {"sslmode", address.scheme() == "https" && !isSocket ? "verify-full" : "disable"},
            {"sslrootcert", authorities.isEmpty() ? "system" : authorities},
            {"gssencmode", "disable"},
            {"application_name", "Casement"},
            {"client_encoding", "UTF8"},
            {"connect_timeout", "10"},
            {"keepalives_idle", "20"},
            {"keepalives_interval", "10"},
            {"keepalives_count", "3"}};
}

Status takeRows(const PGresult* result, const Connection::TakeRow& take)
{
    std::vector<Oid> types(PQnfields(result));
    for (int column = 0; column < std::ssize(types); ++column)
        types[column] = PQftype(result, column);
    std::vector<Sent> cells(types.size());
    std::vector<std::string> rooms(types.size());
    for (int row = 0, rows = PQntuples(result); row < rows; ++row) {
        for (int column = 0; column < std::ssize(types); ++column) {
            const size_t size = PQgetlength(result, row, column);
            cells[column] =
                size == 0 && PQgetisnull(result, row, column)
                    ? Sent()
                    : readBinaryCell(types[column], {PQgetvalue(result, row, column), size}, rooms[column]);
        }
        ARROW_RETURN_NOT_OK(take(cells));
    }
    return Status::OK();
}

class PostgresConnection : public Connection {
public:
    PostgresConnection(QString server, Progress& progress) : Connection(progress), m_server(std::move(server))
    {
    }

    Status open(const DataSource& source)
    {
        QByteArrayList texts;
        std::vector<const char*> keys;
        std::vector<const char*> values;
        for (const auto& [key, value] : settingsFor(source)) {
            keys.push_back(key);
            values.push_back(texts.emplace_back(value.toUtf8()).constData());
        }
        keys.push_back(nullptr);
        values.push_back(nullptr);
        m_line.reset(PQconnectdbParams(keys.data(), values.data(), 0));
        if (PQstatus(line()) != CONNECTION_OK || PQsetnonblocking(line(), 1) != 0)
            return refusal(source);
        // Its notices would go to standard error.
        PQsetNoticeProcessor(line(), [](void*, const char*) {}, nullptr);
        return execute("SELECT set_config('TimeZone', 'UTC', false), set_config('DateStyle', 'ISO', false), "
                       "set_config('extra_float_digits', '3', false)")
            .status();
    }

    Result<int64_t> run(const QString& sql, const TakeRow& take) override
    {
        ARROW_RETURN_NOT_OK(send(sql));
        Result<int64_t> changed = receive(take);
        stopIfUnfinished();
        return changed;
    }

    Status insert(const QString& relation, std::span<const SqlColumn> columns, const Table& rows) override
    {
        ARROW_RETURN_NOT_OK(send("COPY " + relation + " FROM STDIN"));
        const Status status = copy(columns, rows);
        stopIfUnfinished();
        return status;
    }

    Status commit() override
    {
        const ResultPtr result(PQexec(line(), "COMMIT"), PQclear);
        return PQresultStatus(result.get()) == PGRES_COMMAND_OK ? Status::OK() : failure(result.get());
    }

private:
    PGconn* line() const { return m_line.get(); }

    Status send(const QString& sql)
    {
        constexpr int inBinary = 1;
        constexpr int rowsAtOnce = 512;
        ARROW_RETURN_NOT_OK(progress().check());
        if (!PQsendQueryParams(line(), sql.toUtf8().constData(), 0, nullptr, nullptr, nullptr, nullptr,
                               inBinary))
            return failure();
        PQsetChunkedRowsMode(line(), rowsAtOnce);
        return Status::OK();
    }

    /// Until all has been sent and, with `forResult`, a result can be taken.
    Status wait(bool forResult)
    {
        constexpr int microsBetweenChecks = 20'000;
        while (true) {
            ARROW_RETURN_NOT_OK(progress().check());
            const int unsent = PQflush(line());
            if (unsent == 0 && !(forResult && PQisBusy(line())))
                return Status::OK();
            PQsocketPoll(PQsocket(line()), 1, unsent, PQgetCurrentTimeUSec() + microsBetweenChecks);
            if (unsent < 0 || !PQconsumeInput(line()))
                return failure();
        }
    }

    /// Null after the statement's last.
    Result<ResultPtr> nextResult()
    {
        ARROW_RETURN_NOT_OK(wait(true));
        ResultPtr result(PQgetResult(line()), PQclear);
        if (!result || PQresultStatus(result.get()) != PGRES_FATAL_ERROR)
            return result;
        const Status status = failure(result.get());
        // The end of the statement follows its error.
        if (PQstatus(line()) == CONNECTION_OK)
            std::ignore = nextResult();
        return status;
    }

    Result<int64_t> receive(const TakeRow& take)
    {
        for (int64_t changed = 0; true;) {
            ARROW_ASSIGN_OR_RAISE(const ResultPtr result, nextResult());
            if (!result)
                return changed;
            ARROW_RETURN_NOT_OK(takeRows(result.get(), take));
            changed = QByteArrayView(PQcmdTuples(result.get())).toLongLong();
        }
    }

    Status copy(std::span<const SqlColumn> columns, const Table& rows)
    {
        constexpr size_t bytesAtOnce = 64 << 10;
        ARROW_RETURN_NOT_OK(nextResult());
        std::string lines;
        const auto sendLines = [&] {
            const int sent = PQputCopyData(line(), lines.data(), static_cast<int>(lines.size()));
            lines.clear();
            return sent == 1 ? wait(false) : failure();
        };
        ARROW_RETURN_NOT_OK(forEachRow(rows, [&](std::span<const Value> values) {
            appendCopyLine(values, columns, lines);
            return lines.size() < bytesAtOnce ? Status::OK() : sendLines();
        }));
        ARROW_RETURN_NOT_OK(sendLines());
        return PQputCopyEnd(line(), nullptr) == 1 ? receive({}).status() : failure();
    }

    /// Closing the line alone would leave the server at work.
    void stopIfUnfinished()
    {
        if (PQtransactionStatus(line()) != PQTRANS_ACTIVE)
            return;
        const std::unique_ptr<PGcancelConn, decltype(&PQcancelFinish)> cancel(PQcancelCreate(line()),
                                                                              PQcancelFinish);
        PQcancelBlocking(cancel.get());
        m_line.reset();
    }

    Status refusal(const DataSource& source) const
    {
        static const QRegularExpression passing(
            "Connection refused|closed the connection|starting up|shutting down|too many clients");
        const QString detail = withoutSecrets(PQerrorMessage(line()));
        const QString message = phrase("PostgreSQL at %1 cannot be reached: %2", m_server, detail);
        if (detail.contains("password"))
            return source.refusedSignIn(message);
        return {detail.contains(passing) ? arrow::StatusCode::IOError : arrow::StatusCode::Invalid,
                message.toStdString()};
    }

    Status failure(const PGresult* result = nullptr) const
    {
        const QString message = result ? PQresultErrorMessage(result) : PQerrorMessage(line());
        const QString detail = withoutSecrets(message.section("\nLINE ", 0, 0));
        const QString state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
        if (state.isEmpty() || state.startsWith("08") || state.startsWith("57P"))
            return Status::IOError(
                phrase("The connection to PostgreSQL at %1 broke: %2", m_server, detail).toStdString());
        return refuse("PostgreSQL says: %1", detail);
    }

    QString m_server;
    std::unique_ptr<PGconn, decltype(&PQfinish)> m_line{nullptr, PQfinish};
};

} // namespace

Result<ConnectionPtr> connectToPostgres(const DataSource& source, const QString& server, Progress& progress)
{
    auto connection = std::make_unique<PostgresConnection>(server, progress);
    ARROW_RETURN_NOT_OK(connection->open(source));
    return connection;
}

} // namespace casement::db
