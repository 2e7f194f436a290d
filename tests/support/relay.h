#pragma once

#include <QByteArrayList>
#include <QThread>

#include <atomic>
#include <mutex>

class QTcpSocket;

namespace casement::test {

/// Stands between the product and a server on loopback, on a thread of its own, and misbehaves on request.
class Relay {
public:
    enum Security { Plain, Tls };

    explicit Relay(int serverPort, Security security = Plain);
    ~Relay();
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;

    int port() const { return m_port; }
    /// The bytes that the server has sent since the last call.
    int64_t takeSent() { return m_sent.exchange(0); }
    /// The first megabyte of what the product has sent.
    QByteArray heard() const;

    /// Cuts a connection each time that the server has sent another `bytes`, so many times.
    void cutEvery(int64_t bytes, int times);
    /// Cuts every connection once the product has sent so much more.
    void cutUploadsAfter(int64_t bytes) { m_uploadLeft = bytes; }
    /// Passes nothing on.
    void fallSilent() { m_silent = true; }
    /// Gives these HTTP statuses, each perhaps with headers and a body, to the next connections.
    void answer(const QByteArrayList& replies);
    int cuts() const { return m_cuts; }

private:
    void serve(QTcpSocket* client, int serverPort);
    bool answersItself(QTcpSocket& client, const QByteArray& request);

    QThread m_thread;
    int m_port = 0;
    std::atomic<int64_t> m_sent = 0;
    std::atomic<int64_t> m_cutBytes = 0;
    std::atomic<int64_t> m_sinceCut = 0;
    std::atomic<int> m_cutsLeft = 0;
    std::atomic<int> m_cuts = 0;
    std::atomic<int64_t> m_uploadLeft = INT64_MAX;
    std::atomic<bool> m_silent = false;
    mutable std::mutex m_mutex;
    QByteArray m_heard;
    QByteArrayList m_replies;
};

} // namespace casement::test
