#include "core/base/system.h"
#include "core/database/engines/qtconnection.h"
#include "core/database/engines/standardsql.h"

#include <QRegularExpression>

#include <libpq-fe.h>

namespace casement::db {
namespace {

using enum ColumnType;

class PostgresConnection : public QtConnection {
public:
    PostgresConnection(QString server, const Progress& progress)
        : QtConnection("QPSQL", progress), m_server(std::move(server))
    {
    }

    Status open(const DataSource& source)
    {
        const bool isSocket = source.text("server").startsWith(u'/');
        const QUrl address = source.address("server");
        const QString authorities =
            source.values()
                .value("caFile", qEnvironmentVariable("PGSSLROOTCERT", systemCertificates()))
                .toString();
        database().setHostName(isSocket ? source.text("server") : address.host());
        database().setPort(address.port());
        database().setDatabaseName(source.text("database"));
        // Without these two, libpq looks in its usual files and variables.
        database().setUserName(source.text("username"));
        database().setPassword(source.secret("password"));
        database().setConnectOptions(
            fill("sslmode=%1;sslrootcert='%2';gssencmode=disable;application_name=Casement;connect_timeout="
                 "10;keepalives_idle=20;keepalives_interval=10;keepalives_count=3",
                 address.scheme() == "https" && !isSocket ? "verify-full" : "disable",
                 authorities.isEmpty() ? "system"
                                       : QString(authorities).replace(u'\\', "\\\\").replace(u'\'', "\\'")));
        if (!database().open())
            return refusal(source, withoutSecrets(database().lastError().databaseText()));
        auto* const connection = static_cast<PGconn*>(handle());
        m_socket = PQsocket(connection);
        m_cancel.reset(PQcancelCreate(connection));
        // Its notices would go to standard error.
        PQsetNoticeProcessor(connection, [](void*, const char*) {}, nullptr);
        return execute("SELECT set_config('TimeZone', 'UTC', false), set_config('extra_float_digits', '3', "
                       "false)")
            .status();
    }

private:
    Status refusal(const DataSource& source, const QString& detail) const
    {
        static const QRegularExpression passing(
            "Connection refused|closed the connection|starting up|shutting down|too many clients");
        const QString message = phrase("PostgreSQL at %1 cannot be reached: %2", m_server, detail);
        if (detail.contains("password"))
            return source.refusedSignIn(message);
        return {detail.contains(passing) ? arrow::StatusCode::IOError : arrow::StatusCode::Invalid,
                message.toStdString()};
    }

    /// Shutting the socket frees the driver even if the server is silent.
    void interrupt() override
    {
        if (const auto cancel = std::move(m_cancel)) {
            shutDownSocket(m_socket);
            PQcancelBlocking(cancel.get());
        }
    }

    Status explained(const QSqlError& error) const override
    {
        const QString detail = withoutSecrets(error.databaseText().section("\nLINE ", 0, 0));
        const QString state = error.nativeErrorCode();
        if (state.isEmpty() || state.startsWith("08") || state.startsWith("57P"))
            return Status::IOError(
                phrase("The connection to PostgreSQL at %1 broke: %2", m_server, detail).toStdString());
        return refuse("PostgreSQL says: %1", detail);
    }

    QString m_server;
    int m_socket = -1;
    std::unique_ptr<PGcancelConn, decltype(&PQcancelFinish)> m_cancel{nullptr, PQcancelFinish};
};

class Postgres : public StandardSql {
public:
    using StandardSql::StandardSql;

    QString server() const override
    {
        const QString port = source().text("port");
        return source().text("server") + (port.isEmpty() ? port : u':' + port) + u'/' +
               source().text("database");
    }

    Result<ConnectionPtr> connect(Access, Progress& progress) const override
    {
        auto connection = std::make_unique<PostgresConnection>(server(), progress);
        ARROW_RETURN_NOT_OK(connection->open(source()));
        return connection;
    }

    Result<QStringList> tables(Connection& connection) const override
    {
        return connection.askTexts(fill("SELECT relname FROM pg_class WHERE relnamespace = %1::regnamespace "
                                        "AND relkind IN ('r', 'p', 'v', 'm', 'f')",
                                        textLiteral(schema())));
    }

    Result<Connection::Answer> declarations(Connection& connection, const QString& table) const override
    {
        return connection.ask(fill("SELECT attname, CASE WHEN typtype = 'd' THEN format_type(typbasetype, "
                                   "typtypmod) ELSE format_type(atttypid, atttypmod) END "
                                   "FROM pg_attribute JOIN pg_type t ON t.oid = atttypid WHERE attrelid = %1 "
                                   "AND attnum > 0 AND NOT attisdropped ORDER BY attnum",
                                   classOf(table)));
    }

    Result<QStringList> identity(Connection& connection, const QString& table) const override
    {
        ARROW_ASSIGN_OR_RAISE(
            const QStringList key,
            connection.askTexts(
                fill("SELECT quote_ident(attname) FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND "
                     "attnum = ANY(indkey) "
                     "WHERE indrelid = %1 AND indisprimary ORDER BY array_position(indkey::int2[], attnum)",
                     classOf(table))));
        if (!key.isEmpty())
            return key;
        return connection.askTexts(fill("SELECT unnest(ARRAY['tableoid', 'ctid']) FROM pg_class WHERE oid = "
                                        "%1 AND relkind IN ('r', 'p', 'm')",
                                        classOf(table)));
    }

    int64_t estimatedRows(Connection& connection, const QString& table) const override
    {
        return connection.askTexts("SELECT reltuples::bigint FROM pg_class WHERE oid = " + classOf(table))
            .ValueOr(QStringList())
            .value(0, "-1")
            .toLongLong();
    }

    QString relation(const QString& table) const override { return schema() + u'.' + name(table); }

    QString typeName(ColumnType type) const override
    {
        return type == Varbinary ? "bytea" : type == Varchar ? "text" : StandardSql::typeName(type);
    }

    /// The driver's own dates and times end at milliseconds.
    QString fetched(const QString& value, ColumnType type) const override
    {
        return isNumeric(type) || holdsBytes(type)
                   ? value
                   : fill(type == Instant ? "CAST(%1 AT TIME ZONE 'UTC' AS text)" : "CAST(%1 AS text)",
                          value);
    }

    QString bytes(const QString& text) const override { return fill("convert_to(%1, 'UTF8')", text); }
    QString blanks(const QString& count) const override { return fill("repeat(' ', %1)", count); }
    QString sumOfIntegers(const QString& value) const override { return fill("sum(%1)", value); }

    Status checkName(const QString& text) const override
    {
        return text.toUtf8().size() < 64
                   ? Status::OK()
                   : refuse("PostgreSQL would cut the name %1 to 63 bytes. Choose a shorter one.",
                            excerpt(text));
    }

    QString decimalType(int precision, int scale) const override
    {
        return fill("numeric(%1,%2)", precision, scale);
    }

    QString insertion(const QString& relation, std::span<const SqlColumn> columns,
                      const QString& rows) const override
    {
        return fill("INSERT INTO %1 SELECT %2 FROM jsonb_array_elements(%3) AS u(cells)", relation,
                    castCells(columns, "cells ->> %1", 0), textLiteral(u'[' + rows + u']'));
    }

private:
    QString schema() const { return name(source().values().value("schema", "public").toString()); }
    QString classOf(const QString& table) const { return textLiteral(relation(table)) + "::regclass"; }

    /// In the form that means the same under every setting. The server refuses a NUL.
    QString textLiteral(const QString& text) const override
    {
        return u'E' + quoted(text).replace(u'\\', "\\\\").replace(QChar(0), "\\000");
    }
    QString fromHex(const QString& hex) const override { return fill("decode(%1, 'hex')", hex); }
    QString asText(const QString& raw, const Declared&) const override
    {
        return fill(R"((CAST(%1 AS text) COLLATE "C"))", raw);
    }
    QString isNumber(const QString& raw, const Declared&) const override { return raw + " <> 'NaN'"; }

    /// It has infinite dates, and years before 1 and after 9999.
    QString fits(const QString& raw, const Declared& declared) const override
    {
        return declared.type == Time ? raw + " < '24:00'"
               : declared.type == Date || isTimestamp(declared.type)
                   ? fill("%1 >= '0001-01-01' AND %1 < '10000-01-01'", raw)
                   : QString();
    }
};

} // namespace

DatabasePtr postgresDatabase(const DataSource& source)
{
    return std::make_shared<Postgres>(source);
}

} // namespace casement::db
