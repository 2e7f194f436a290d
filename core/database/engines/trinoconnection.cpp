#include "core/database/engines/trinoconnection.h"

#include "core/base/system.h"
#include "core/database/engines/standardsql.h"

#include <QEventLoop>
#include <QJsonArray>
#include <QJsonDocument>
#include <QNetworkReply>
#include <QSslConfiguration>
#include <QTimer>

namespace casement::db {
namespace {

using namespace std::chrono_literals;

int statusOf(const QNetworkReply& reply)
{
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

/// Asking again is safe: a posted statement starts only when its first link is followed, and a link gives the
/// same rows until the next is.
bool mayPass(const QNetworkReply& reply)
{
    if (QList{429, 502, 503, 504}.contains(statusOf(reply)))
        return true;
    return statusOf(reply) <= 200 && reply.error() != QNetworkReply::SslHandshakeFailedError &&
           reply.error() != QNetworkReply::HostNotFoundError;
}

Sent cellOf(const QVariant& cell, bool isBinary, QByteArray& room)
{
    if (cell.isNull())
        return {};
    if (cell.typeId() == QMetaType::LongLong)
        return int64_t{cell.toLongLong()};
    if (cell.typeId() == QMetaType::Double)
        return cell.toDouble();
    room = isBinary ? QByteArray::fromBase64(cell.toByteArray()) : cell.toByteArray();
    return std::string_view(room);
}

Status takeRows(const QJsonObject& answer, const Connection::TakeRow& take)
{
    const QJsonArray columns = answer["columns"].toArray();
    std::vector<bool> binary;
    for (const QJsonValue column : columns)
        binary.push_back(column["type"] == "varbinary");
    std::vector<Sent> row(binary.size());
    QByteArrayList rooms(columns.size());
    for (const QJsonValue item : answer["data"].toArray()) {
        const QJsonArray cells = item.toArray();
        if (cells.size() != columns.size())
            return refuse("Trino sent rows that do not have its columns.");
        for (qsizetype index = 0; index < cells.size(); ++index)
            row[index] = cellOf(cells[index].toVariant(), binary[index], rooms[index]);
        ARROW_RETURN_NOT_OK(take(row));
    }
    return Status::OK();
}

} // namespace

Status TrinoConnection::prepare()
{
    const QUrl address = addressOf(m_source);
    const QString user =
        m_source.values()
            .value("username", qEnvironmentVariable("USER", qEnvironmentVariable("USERNAME", "casement")))
            .toString();
    const QString password = m_source.secret("password", {"TRINO_PASSWORD"});
    const QString token = m_source.secret("accessToken", {"TRINO_ACCESS_TOKEN"});
    m_request.setUrl(address);
    m_request.setRawHeader("X-Trino-User", QUrl::toPercentEncoding(user, "@"));
    m_request.setRawHeader("X-Trino-Source", "Casement");
    m_request.setRawHeader("X-Trino-Time-Zone", "UTC");
    // Without it, times are rounded to milliseconds.
    m_request.setRawHeader("X-Trino-Client-Capabilities", "PARAMETRIC_DATETIME");
    m_request.setHeader(QNetworkRequest::ContentTypeHeader, "text/plain; charset=utf-8");
    m_request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    m_request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    // Repeated values pack far better than Qt would believe.
    m_request.setDecompressedSafetyCheckThreshold(int64_t{1} << 30);
    // Trino refuses a password that comes without TLS.
    if (address.scheme() != "https")
        return Status::OK();
    if (!token.isEmpty() || !password.isEmpty())
        m_request.setRawHeader("Authorization", token.isEmpty()
                                                    ? "Basic " + (user + u':' + password).toUtf8().toBase64()
                                                    : "Bearer " + token.toUtf8());
    if (const QString file = m_source.values().value("caFile", systemCertificates()).toString();
        !file.isEmpty()) {
        QSslConfiguration tls = m_request.sslConfiguration();
        tls.setCaCertificates(QSslCertificate::fromFile(file));
        if (tls.caCertificates().isEmpty())
            return refuse("There is no certificate in %1.", file);
        m_request.setSslConfiguration(tls);
    }
    return Status::OK();
}

Result<int64_t> TrinoConnection::run(const QString& sql, const TakeRow& take)
{
    ARROW_ASSIGN_OR_RAISE(QJsonObject answer, exchange("POST", "/v1/statement", sql.toUtf8()));
    int64_t changed = 0;
    while (true) {
        if (answer.contains("error"))
            return refuse("Trino says: %1", withoutSecrets(answer["error"].toObject()["message"].toString()));
        changed = answer.value("updateCount").toInteger(changed);
        const QString next = answer.value("nextUri").toString();
        Status status = takeRows(answer, take);
        if (status.ok() && !next.isEmpty())
            status = exchange("GET", next).Value(&answer);
        if (!status.ok() && !next.isEmpty())
            send("DELETE", next, {});
        ARROW_RETURN_NOT_OK(status);
        if (next.isEmpty())
            return changed;
    }
}

Status TrinoConnection::insert(const QString& relation, std::span<const SqlColumn> columns, const Table& rows)
{
    // Quoting may double it, and Trino takes a million characters.
    constexpr qsizetype bytesAtOnce = 450'000;
    QStringList casts;
    for (const SqlColumn& column : columns)
        casts.append(column.column.type == ColumnType::Varbinary
                         ? fill("from_hex(cells[%1])", casts.size() + 1)
                         : fill("CAST(cells[%1] AS %2)", casts.size() + 1, column.declared));
    QByteArray list;
    const auto sendList = [&] {
        const QString json = quoted(u'[' + QString::fromUtf8(std::exchange(list, {})) + u']');
        return execute(fill("INSERT INTO %1 SELECT %2 FROM UNNEST(CAST(json_parse(%3) AS "
                            "array(array(varchar)))) AS u(cells)",
                            relation, casts.join(", "), json))
            .status();
    };
    ARROW_RETURN_NOT_OK(forEachRow(rows, [&](std::span<const Value> values) {
        QJsonArray cells;
        for (size_t index = 0; index < values.size(); ++index)
            cells.append(isMissing(values[index]) ? QJsonValue()
                                                  : castText(values[index], columns[index].column.type));
        list += (list.isEmpty() ? "" : ",") + QJsonDocument(cells).toJson(QJsonDocument::Compact);
        return list.size() < bytesAtOnce ? Status::OK() : sendList();
    }));
    return list.isEmpty() ? Status::OK() : sendList();
}

Result<QJsonObject> TrinoConnection::exchange(const QByteArray& verb, const QString& link,
                                              const QByteArray& body)
{
    const QDeadlineTimer patience(45s);
    for (std::chrono::milliseconds wait = 75ms;; wait *= 2) {
        ARROW_RETURN_NOT_OK(progress().check());
        const ReplyPtr reply = send(verb, link, body);
        ARROW_RETURN_NOT_OK(progress().check());
        if (reply->error() == QNetworkReply::NoError && statusOf(*reply) == 200) {
            // What was cut off on its way is no JSON.
            if (const QJsonObject answer = QJsonDocument::fromJson(reply->readAll()).object();
                answer.contains("id"))
                return answer;
        }
        const std::chrono::milliseconds asked = std::chrono::seconds(reply->rawHeader("Retry-After").toInt());
        if (!mayPass(*reply) || wait > 2s || patience.remainingTimeAsDuration() <= asked)
            return failureOf(*reply);
        ARROW_RETURN_NOT_OK(pause(std::max(wait, asked), progress()));
    }
}

TrinoConnection::ReplyPtr TrinoConnection::send(const QByteArray& verb, const QString& link,
                                                const QByteArray& body)
{
    // Only a link's path is followed, so the password goes to no other host, and a proxy in between works.
    QUrl url = m_request.url();
    url.setPath(QUrl(link).path(QUrl::FullyEncoded), QUrl::TolerantMode);
    url.setQuery(QUrl(link).query(QUrl::FullyEncoded));
    QNetworkRequest request = m_request;
    request.setUrl(url);
    const bool stops = verb == "DELETE";
    request.setTransferTimeout(stops ? 3s : 20s);
    ReplyPtr reply(m_network.sendCustomRequest(request, verb, body));
    QEventLoop loop;
    QTimer watching;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(&watching, &QTimer::timeout, &loop, [&] {
        if (progress().isCancelled() && !stops)
            reply->abort();
    });
    watching.start(20ms);
    if (!reply->isFinished())
        loop.exec();
    return reply;
}

Status TrinoConnection::failureOf(QNetworkReply& reply) const
{
    const QString server = m_request.url().authority();
    const int status = statusOf(reply);
    if (status == 401 && m_request.url().scheme() == "https")
        return m_source.refusedSignIn(phrase("Trino at %1 wants another password or token.", server));
    if (status == 401)
        return refuse("Trino at %1 wants a password, which is sent only with TLS. Set useSSL.", server);
    if (status > 200)
        return Status::IOError(phrase("Trino at %1 answered with HTTP status %2. %3", server, status,
                                      excerpt(withoutSecrets(reply.readAll()), 200))
                                   .toStdString());
    if (reply.error() == QNetworkReply::NoError)
        return refuse("What answers at %1 is not Trino.", server);
    return Status::IOError(
        phrase("Trino at %1 cannot be reached: %2.", server, withoutSecrets(reply.errorString()))
            .toStdString());
}

} // namespace casement::db
