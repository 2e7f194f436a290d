#include "tests/support/servers.h"
#include "core/actions/script/runner.h"
#include "tests/support/commandline.h"
#include "tests/support/relay.h"

#include <QProcess>

#include <csignal>
#include <thread>

using namespace casement;
using namespace casement::test;

/// What goes over the line to a database server, and what happens when that fails.
class ServersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { requireServers(); }

    void initTestCase_data()
    {
        QTest::addColumn<QString>("engine");
        for (const char* engine : {"postgres", "trino"})
            QTest::newRow(engine) << engine;
    }

    void init()
    {
        QFETCH_GLOBAL(QString, engine);
        m_isTrino = engine == "trino";
        m_box = std::make_unique<Sandbox>();
        m_database = std::make_unique<TestDatabase>(*m_box, engine);
        m_relay = std::make_unique<Relay>(served(engine).toInt());
        QCOMPARE(run(m_database->caslib("far", m_relay->port())), "");
        QCOMPARE(m_database->sql(m_isTrino ? "CREATE TABLE @big AS SELECT row_number() OVER () AS id, "
                                             "comment AS note FROM tpch.sf1.customer"
                                           : "CREATE TABLE @big AS SELECT id, md5(id::text) AS note FROM "
                                             "generate_series(1, 150000) AS id"),
                 "");
    }

    void rowsThatAreNotWantedStayThere()
    {
        QCOMPARE(m_database->sql("CREATE TABLE @target (id decimal(12,0), note varchar)"), "");
        QCOMPARE(run("loadTable caslib='far' path='big' where='id <= 10 and soundex(note) ne \"?\"' "
                     "casOut='few'; numRows table='few';"),
                 "10");
        QCOMPARE(run("loadTable caslib='far' path='big' inPlace=true; loadTable caslib='far' path='target' "
                     "inPlace=true;"
                     "summary table='big' inputs='id'; fetch table='big' sortBy='note' from=70000;"
                     "append source={name='big' where='id > 1000'} target='target'; numRows table='target';"),
                 "149000");
        QCOMPARE_LT(m_relay->takeSent(), 300'000);
        QCOMPARE(m_relay->heard().count("INSERT INTO"), 1);
    }

    void anAppendChangesNoValue()
    {
        QCOMPARE(m_database->sql("CREATE TABLE @target (n integer, price decimal(6,2), code varchar(2), seen "
                                 "timestamp(0), single real)"),
                 "");
        QCOMPARE(run("loadTable caslib='db' path='target' inPlace=true;"), "");
        for (const QByteArray text : {"n\n1.5\n", "price\n1.005\n", "code\nabc\n",
                                      "seen\n2024-01-31 10:00:00.5\n", "single\n0.1\n"}) {
            m_box->put("t", text);
            VERIFY_HAS(run("append source='t' target='target';"), "would change some of the values");
        }
        m_box->put("t", "n,price,code,seen,single\n2.0,19.99,ab,2024-01-31,0.5\n");
        QCOMPARE(run("append source='t' target='target'; fetch table='target';"),
                 "1|2|19.99|ab|2024-01-31 00:00:00|0.5");
    }

    void aBrokenLineIsMendedOrGivesNoTable()
    {
        m_relay->cutEvery(1'000'000, 2);
        QCOMPARE(run("loadTable caslib='far' path='big'; summary table='big' subSet={'n' 'sum'};"),
                 "id|150000|11250075000");
        QCOMPARE(m_relay->cuts(), 2);
        m_relay->cutEvery(50'000, INT_MAX);
        VERIFY_HAS(run("loadTable caslib='far' path='big' casOut='cut';"),
                   m_isTrino ? "cannot be reached" : "broke");
        QCOMPARE(m_box->table("cut")->columnCount(), 0);

        m_relay->cutEvery(0, 0);
        m_relay->cutUploadsAfter(1'500'000);
        VERIFY_HAS(run("save table='big' caslib='far' name='big' replace=true;"),
                   m_isTrino ? "cannot be reached" : "broke");
        QCOMPARE(m_database->sql("SELECT count(*) FROM @big"), "150000");
    }

    void cancelStopsTheQuery()
    {
        QCOMPARE(m_database->sql(
                     m_isTrino ? "CREATE VIEW @slow AS SELECT max(comment) AS v FROM tpch.sf1000.lineitem"
                               : "CREATE VIEW @slow AS SELECT pg_sleep(600)::text AS v"),
                 "");
        const auto running = [&] {
            return m_database->sql(
                m_isTrino ? "SELECT count(*) FROM system.runtime.queries WHERE state = 'RUNNING' AND query "
                            "LIKE '%\"sl' || 'ow\"' AND query LIKE 'SELECT%'"
                          : "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
        };
        const auto cli =
            startCli(*m_box, {"run", "-"}, m_database->caslib("db") + "loadTable caslib='db' path='slow';");
        QTRY_COMPARE_WITH_TIMEOUT(running(), "1", 60'000);
        kill(static_cast<pid_t>(cli->processId()), SIGINT);
        QVERIFY(cli->waitForFinished());
        VERIFY_HAS(QString(cli->readAllStandardError()), "Cancelled");
        QTRY_COMPARE_WITH_TIMEOUT(running(), "0", 20'000);
    }

    void tlsIsVerified()
    {
        const Relay secure(served("trino").toInt(), Relay::Tls);
        const int port = m_isTrino ? secure.port() : 0;
        VERIFY_HAS(run(m_database->caslib("stranger", port, "useSSL=true") + "fileInfo caslib='stranger';"),
                   "certificate");
        const QString known =
            m_database->caslib("known", port, "useSSL=true caFile='" + certificate() + u'\'') +
            "fileInfo caslib='known';";
        VERIFY_HAS(run(known), "big");
        VERIFY_HAS(run(QString(known).replace("known", "misnamed").replace("127.0.0.1", "localhost")),
                   "host name");
    }

    void passwords()
    {
        Progress progress;
        int prompts = 0;
        const auto signIn = [&](const DataSource& source) {
            source.remember("password", served("SECRET"));
            return ++prompts > 0;
        };
        Relay secure(served("trino").toInt(), Relay::Tls);
        secure.answer({"401 Unauthorized"});
        const QString source =
            m_isTrino ? sourceFor("trino", secure.port()) +
                            "catalog='tpch' schema='tiny' useSSL=true caFile='" + certificate() + u'\''
                      : sourceFor("postgres") + "schema='pg_catalog' password='a wrong one'";
        const Status status = runScript(
            "addCaslib name='c' dataSource={" + source + "}; fileInfo;", m_box->catalog(), progress,
            [](const Action&, const Outcome&) {}, signIn);
        QCOMPARE(prompts, 1);
        if (m_isTrino) {
            // This Trino knows no passwords, so what counts is that it was sent, and only with TLS.
            QVERIFY(secure.heard().contains(("casement:" + served("SECRET")).toUtf8().toBase64()));
            VERIFY_HAS(run(m_database->caslib("plain", m_relay->port(), secretsFor("trino")) +
                           "fileInfo caslib='plain';"),
                       "big");
            QVERIFY(!m_relay->heard().toLower().contains("authorization"));
            return;
        }
        VERIFY_OK(status);
        const QString script = "addCaslib name='c' dataSource={" + sourceFor("postgres") + "}; fileInfo;";
        QCOMPARE(runCli(*m_box, {"run", "-"}, script, {{"PGPASSWORD", served("SECRET")}}).errors, "");
        QFile::setPermissions(m_box->write("pgpass", "*:*:*:casement:" + served("SECRET").toUtf8()),
                              QFile::ReadOwner);
        QCOMPARE(runCli(*m_box, {"run", "-"}, script, {{"PGPASSFILE", m_box->path("pgpass")}}).errors, "");
    }

    void refusals()
    {
        if (m_isTrino) {
            m_relay->answer({"503 Busy", "502 Gateway", "504 Gateway", "429 Slow down\r\nRetry-After: 1"});
            VERIFY_HAS(run("fileInfo caslib='far';"), "big");
            m_relay->answer({"500 Broken|on fire", "200 OK"});
            VERIFY_HAS(run("fileInfo caslib='far';"), "HTTP status 500. on fire");
        }
        const int closed = m_relay->port();
        m_relay.reset();
        VERIFY_HAS(run("fileInfo caslib='far';"), QString("127.0.0.1:%1").arg(closed));
    }

private:
    QString run(const QString& script) { return m_box->run(script); }

    bool m_isTrino = false;
    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<TestDatabase> m_database;
    std::unique_ptr<Relay> m_relay;
};

QTEST_GUILESS_MAIN(ServersTest)
#include "serverstest.moc"
