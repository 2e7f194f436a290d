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
    TrinoConnection(DataSource source, const Progress& progress)
        : m_source(std::move(source)), m_progress(progress)
    {
    }

    static QUrl addressOf(const DataSource& source) { return source.address("server", 8080, 443); }

    /// Sends nothing yet.
    Status prepare();
    Status select(const QString& sql, const TakeRow& take) override { return run(sql, take).status(); }
    Result<int64_t> execute(const QString& sql) override;

private:
    using ReplyPtr = std::unique_ptr<QNetworkReply>;

    Result<int64_t> run(const QString& sql, const TakeRow& take);
    /// Tries again where the protocol allows it.
    Result<QJsonObject> exchange(const QByteArray& verb, const QString& link, const QByteArray& body = {});
    ReplyPtr send(const QByteArray& verb, const QString& link, const QByteArray& body);
    Status failureOf(QNetworkReply& reply) const;

    DataSource m_source;
    const Progress& m_progress;
    QNetworkAccessManager m_network;
    QNetworkRequest m_request;
};

} // namespace casement::db
