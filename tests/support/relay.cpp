#include "tests/support/relay.h"

#include "tests/support/servers.h"

#include <QSslKey>
#include <QSslServer>
#include <QTcpSocket>

namespace casement::test {

Relay::Relay(int serverPort, Security security)
{
    QTcpServer* const listener = security == Tls ? new QSslServer : new QTcpServer;
    if (auto* const secure = qobject_cast<QSslServer*>(listener)) {
        QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
        tls.setLocalCertificate(QSslCertificate(contentOf(certificate())));
        tls.setPrivateKey(QSslKey(contentOf(served("FOLDER") + "/key.pem"), QSsl::Rsa));
        tls.setPeerVerifyMode(QSslSocket::VerifyNone);
        secure->setSslConfiguration(tls);
    }
    listener->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, listener, &QObject::deleteLater);
    QObject::connect(listener, &QTcpServer::pendingConnectionAvailable, listener,
                     [=, this] { serve(listener->nextPendingConnection(), serverPort); });
    m_thread.start();
    QMetaObject::invokeMethod(
        listener,
        [=, this] {
            listener->listen(QHostAddress::LocalHost);
            m_port = listener->serverPort();
        },
        Qt::BlockingQueuedConnection);
}

Relay::~Relay()
{
    m_thread.quit();
    m_thread.wait();
}

QByteArray Relay::heard() const
{
    const std::scoped_lock lock(m_mutex);
    return m_heard;
}

void Relay::cutEvery(int64_t bytes, int times)
{
    m_sinceCut = 0;
    m_cutBytes = bytes;
    m_cutsLeft = times;
}

void Relay::answer(const QByteArrayList& replies)
{
    const std::scoped_lock lock(m_mutex);
    m_replies = replies;
}

bool Relay::answersItself(QTcpSocket& client, const QByteArray& request)
{
    const std::scoped_lock lock(m_mutex);
    m_heard += request.left(std::max<qsizetype>(0, (1 << 20) - m_heard.size()));
    if (client.state() != QAbstractSocket::ConnectedState)
        return true;
    if (m_replies.isEmpty())
        return false;
    const QByteArrayList parts = m_replies.takeFirst().split('|');
    client.write("HTTP/1.1 " + parts[0] + "\r\nConnection: close\r\nContent-Length: " +
                 QByteArray::number(parts.value(1).size()) + "\r\n\r\n" + parts.value(1));
    client.disconnectFromHost();
    return true;
}

void Relay::serve(QTcpSocket* client, int serverPort)
{
    auto* const server = new QTcpSocket(client);
    if (serverPort > 0)
        server->connectToHost(QHostAddress::LocalHost, serverPort);
    QObject::connect(client, &QTcpSocket::disconnected, client, &QObject::deleteLater);
    QObject::connect(server, &QTcpSocket::disconnected, client, &QTcpSocket::disconnectFromHost);
    QObject::connect(client, &QTcpSocket::readyRead, client, [=, this] {
        const QByteArray bytes = client->readAll();
        m_uploadLeft -= bytes.size();
        if (m_uploadLeft < 0)
            client->abort();
        else if (!answersItself(*client, bytes) && !m_silent && serverPort > 0)
            server->write(bytes);
    });
    QObject::connect(server, &QTcpSocket::readyRead, client, [=, this] {
        const QByteArray bytes = server->readAll();
        m_sent += bytes.size();
        m_sinceCut += bytes.size();
        if (m_cutsLeft > 0 && m_sinceCut >= m_cutBytes) {
            m_sinceCut = 0;
            --m_cutsLeft;
            ++m_cuts;
            client->write(bytes.first(bytes.size() / 2));
            server->abort();
        } else if (!m_silent) {
            client->write(bytes);
        }
    });
}

} // namespace casement::test
