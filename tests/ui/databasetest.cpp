#include "tests/support/commandline.h"
#include "tests/support/servers.h"
#include "tests/ui/driver.h"
#include "ui/caslibs/sidebar.h"
#include "ui/columns/columnpanel.h"
#include "ui/history/historypanel.h"

#include <QTreeView>

using namespace casement;
using namespace casement::test;

/// The window over a table that is open in place.
class DatabaseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        const TestDatabase database(*m_box, "sqlite");
        QCOMPARE(database.sql("CREATE TABLE sales AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + "
                              "1 FROM n LIMIT 30000) SELECT id, char(97 + id % 3) AS shop FROM n"),
                 "");
        m_user = std::make_unique<Driver>(m_box->home());
        m_user->command("addCaslib");
        m_user->choose("Source", "SQLite");
        m_user->type("File", m_box->path("test.db"));
        m_user->click("Global");
        m_user->click("Test connection");
        VERIFY_HAS(m_user->labels(), "found 1 table.");
        m_user->click("Add");
        auto& tables = m_user->find<QTreeView>("Files");
        Q_EMIT tables.activated(tables.model()->index(0, 0));
        m_user->settle();
        VERIFY_HAS(m_user->cells("Preview"), "1|b; 2|c");
        m_user->click("Open in place");
        m_user->click("Load");
        VERIFY_HAS(m_user->labels(), "30,000 rows  ·  2 columns  ·  in place");
    }

    void cleanup() { m_user.reset(); }

    void pagingFilteringAndSorting()
    {
        for (const int64_t row : {12'000, 20'000, 29'999}) {
            m_user->tab().grid().moveTo({row, 0});
            VERIFY_HAS(m_user->cells(), "…|…");
            QVERIFY(!m_user->tab().grid().hasCell());
            m_user->settle(true);
            VERIFY_HAS(m_user->cells(), QString("; %1|").arg(row + 1));
        }
        m_user->command("selectAll");
        QVERIFY(!m_user->labels().contains("Sum"));
        m_user->command("copy");
        VERIFY_HAS(m_user->labels(), "still on the server");
        m_user->click("Cancel");

        m_user->where("shop = 'a'");
        m_user->command("sortDescending");
        VERIFY_HAS(m_user->labels(), "10,000 of 30,000 rows");
        QVERIFY(m_user->cells().startsWith("30000|a; 29997|a"));
        m_user->where("shop = 'a' and mod(id, 1000) = 0");
        VERIFY_HAS(m_user->labels(), "10 of 30,000 rows");
        VERIFY_HAS(m_user->labels(), "brought here");
        m_user->command("compute");
        VERIFY_HAS(m_user->labels(), "is open in place");
    }

    void profilesWaitToBeAskedFor()
    {
        ui::ColumnModel& columns = m_user->tab().columnPanel().list().columns();
        QVERIFY(!columns.profileAt(columns.index(1)));
        for (const int column : {0, 1})
            columns.setOpen(columns.index(column), true);
        QTRY_VERIFY(columns.profileAt(columns.index(0)) && columns.profileAt(columns.index(1)));
        QCOMPARE(columns.profileAt(columns.index(0))->distinct, 30'000);
        QCOMPARE(columns.profileAt(columns.index(0))->moments.mean(), 15'000.5);
        QCOMPARE(columns.profileAt(columns.index(1))->top.front().count, 10'000);
    }

    void savingAppendingAndReplaying()
    {
        m_user->where("id <= 5");
        m_user->command("saveToCaslib");
        m_user->type("Name", "few");
        m_user->click("Only the rows");
        m_user->click("Save");
        QCOMPARE(m_user->find<QTreeView>("Files").model()->rowCount(), 2);

        Q_EMIT m_user->window().sidebar().appendWanted(m_user->tab().document().entry().id,
                                                       {.files = {"caslib:test/few"}});
        m_user->type("WHERE", "id > 2");
        VERIFY_HAS(m_user->labels(), "3 rows will be added without leaving the server");
        m_user->click("Append");
        VERIFY_HAS(m_user->labels(), "8 of 30,003 rows");

        const QString script = m_user->window().history().script();
        m_user->window().close();
        m_user.reset();
        m_user = std::make_unique<Driver>(m_box->home());
        VERIFY_HAS(m_user->labels(), "8 of 30,003 rows");
        QCOMPARE(
            runCli(*m_box, {"run", "-"}, QString(script).replace("replace=false", "replace=true")).errors,
            "");
    }

private:
    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<Driver> m_user;
};

QTEST_MAIN(DatabaseTest)
#include "databasetest.moc"
