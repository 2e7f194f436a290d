#include "core/database/pushdown.h"
#include "core/expr/compose.h"
#include "core/query/query.h"
#include "tests/support/awkward.h"
#include "tests/support/servers.h"

using namespace casement;
using namespace casement::test;

/// A WHERE passes the same rows on a server as here.
class PushDownTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addEngines(); }

    void init()
    {
        QFETCH_GLOBAL(QString, engine);
        m_box = std::make_unique<Sandbox>();
        const TestDatabase database(*m_box, engine);
        QRandomGenerator random(1);
        putTable(*m_box, "here", awkwardTable(random, 300));
        QCOMPARE(m_box->run("save table='here' caslib='db' name='t'; loadTable caslib='db' path='t' "
                            "inPlace=true casOut='there';"),
                 "");
    }

    void randomConditionsRowByRow()
    {
        QFETCH_GLOBAL(QString, engine);
        constexpr int atOnce = 20;
        const int rounds = engine == "trino" ? 25 : 100;
        const db::ServerTablePtr table =
            m_box->catalog().state()->tableNamed(personalCaslib, "there")->onServer;
        const db::ConnectionPtr connection = *table->database->connect(db::Database::Reading, m_progress);
        QRandomGenerator random(2);
        int complete = 0;
        for (int round = 0; round < rounds; ++round) {
            QStringList conditions;
            QStringList items;
            for (int index = 0; index < atOnce; ++index) {
                const db::Pushed pushed = db::pushDown(conditions.emplace_back(soundWhere(random)), *table);
                complete += pushed.complete ? 1 : 0;
                for (const QString& test :
                     {pushed.sql.isEmpty() ? "1 = 1" : pushed.sql, !pushed.complete         ? "1 = 1"
                                                                   : pushed.doubt.isEmpty() ? "1 = 0"
                                                                                            : pushed.doubt})
                    items.append("CASE WHEN " + test + " THEN 1 ELSE 0 END");
            }
            const Result<db::Connection::Answer> answer = connection->ask(
                "SELECT " + items.join(", ") + ", id AS place " + table->from() + " ORDER BY place");
            VERIFY_OK(answer);
            QCOMPARE(answer->size(), 300);
            for (int index = 0; index < atOnce; ++index) {
                const Result<Filtered> here = filterRows(m_box->table("here"), conditions[index], m_progress);
                QVERIFY2(here.ok(), qPrintable(conditions[index] + ": " + messageOf(here.status())));
                for (int row = 0; row < 300; ++row) {
                    const bool passes = (*answer)[row][2 * index].toInt() == 1;
                    const bool inDoubt = (*answer)[row][2 * index + 1].toInt() == 1;
                    QVERIFY2(
                        passes == (here->view.rowOf(row) >= 0) || (passes && inDoubt),
                        qPrintable(conditions[index] + "\n" +
                                   rowsOf(**View(m_box->table("here")).slice(row, 1).toTable(m_progress)) +
                                   "\n" + items[2 * index]));
                }
            }
        }
        QCOMPARE_GT(complete, rounds * atOnce * 3 / 4);
    }

    void randomConditionsThroughActions()
    {
        QFETCH_GLOBAL(QString, engine);
        QRandomGenerator random(3);
        for (int round = 0; round < (engine == "trino" ? 8 : 60); ++round) {
            const QString where = "where=" + expr::quoteText(soundWhere(random));
            const QString fetch = " sortBy='id' fetchVars='id' to=300;";
            const QString expected = m_box->run("fetch table={name='here' " + where + u'}' + fetch);
            QVERIFY2(m_box->run("fetch table={name='there' " + where + u'}' + fetch) == expected,
                     qPrintable(where));
            QVERIFY2(
                m_box->run("loadTable caslib='db' path='t' vars='id' casOut={name='part' replace=true} " +
                           where + "; fetch table='part'" + fetch) == expected,
                qPrintable(where));
        }
    }

    void whatStaysOnTheServer()
    {
        const auto stays = [&](const QString& where) {
            const QString script = "numRows table={name='%1' where=" + expr::quoteText(where) + "};";
            const QString expected = m_box->run(QString(script).replace("%1", "here"));
            const QString found = m_box->run(QString(script).replace("%1", "there"));
            return found != expected ? found : m_box->notes().contains("brought here") ? "here" : "there";
        };
        QCOMPARE(stays("s in ('a', 'b') and d between '01jan1960'd and today() and not (x > 1)"), "there");
        QCOMPARE(stays("id * 2 + 1 > 100 and year(d) = 2024"), "there");
        QCOMPARE(stays("s = 'a' and upcase(s) = 'A'"), "there");
        // There is an ß, and an integer that a double would round.
        QCOMPARE(stays("upcase(s) = 'SS'"), "here");
        QCOMPARE(stays("i * 1 = 9007199254740993"), "here");
        QCOMPARE(stays("soundex(s) = 'A1'"), "here");
    }

private:
    /// Here it is an error if integers overflow.
    QString soundWhere(QRandomGenerator& random)
    {
        const QString where = randomWhere(random);
        return messageOf(filterRows(m_box->table("here"), where, m_progress).status()).contains("too large")
                   ? soundWhere(random)
                   : where;
    }

    std::unique_ptr<Sandbox> m_box;
    Progress m_progress;
};

QTEST_GUILESS_MAIN(PushDownTest)
#include "pushdowntest.moc"
