#pragma once

#include "core/database/connection.h"
#include "core/source/remote/datasource.h"

#include <QJsonObject>
#include <QNetworkAccessManager>
#include <QNetworkRequest>

namespace casement::db {

/// Speaks Trino's client protocol: a statement is posted, and each answer leads to the next.
class TrinoConnection : public Connection {
public:
    TrinoConnection(DataSource source, Progress& progress) : Connection(progress), m_source(std::move(source))
    {
    }

    static QUrl addressOf(const DataSource& source) { return source.address("server", 8080, 443); }

    /// Sends nothing yet.
    Status prepare();
    Result<int64_t> run(const QString& sql, const TakeRow& take) override;
    /// As JSON, since Trino would plan each value of a VALUES list as an expression.
    Status insert(const QString& relation, std::span<const SqlColumn> columns, const Table& rows) override;

private:
    using ReplyPtr = std::unique_ptr<QNetworkReply>;

    /// Tries again where the protocol allows it.
    Result<QJsonObject> exchange(const QByteArray& verb, const QString& link, const QByteArray& body = {});
    ReplyPtr send(const QByteArray& verb, const QString& link, const QByteArray& body);
    Status failureOf(QNetworkReply& reply) const;

    DataSource m_source;

    QNetworkAccessManager m_network;
    QNetworkRequest m_request;
};

} // namespace casement::db
