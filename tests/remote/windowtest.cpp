#include "tests/support/relay.h"
#include "tests/support/servers.h"
#include "tests/ui/driver.h"
#include "ui/history/historypanel.h"

#include <QCheckBox>
#include <QTreeView>

using namespace casement;
using namespace casement::test;

class WindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { requireServers(); }

    void sixMillionRowsStayOnTheServer()
    {
        const Sandbox box;
        Relay relay(served("trino").toInt());
        Driver user(box.home());
        user.command("addCaslib");
        user.choose("Source", "Trino");
        user.type("Server", QString("127.0.0.1:%1").arg(relay.port()));
        user.type("Catalog", "tpch");
        user.type("Schema", "sf1");
        user.click("Test connection");
        VERIFY_HAS(user.labels(), "Connected, and found 8 tables.");
        user.click("Add");

        user.load({"caslib:sf1/lineitem"});
        VERIFY_HAS(user.labels(), "6,001,215 rows");
        VERIFY_HAS(user.cells(), "1|2132|4633|4|28|");
        user.where("shipdate <= '02sep1998'd");
        VERIFY_HAS(user.labels(), "5,916,591 of 6,001,215 rows");
        user.command("group");
        user.choose("Group by", "returnflag");
        user.choose("Then by", "linestatus");
        // The counts of the benchmark's first query.
        QCOMPARE(user.cells("Preview"), "A|F|1478493; N|F|38854; N|O|2920374; R|F|1478870");
        QCOMPARE_LT(relay.takeSent(), 3'000'000);
    }

    void signingIn()
    {
        const Sandbox box;
        Driver user(box.home());
        user.command("addCaslib");
        user.choose("Source", "PostgreSQL");
        user.type("Server", "127.0.0.1");
        user.type("Port", served("postgres"));
        user.type("Database", "postgres");
        user.type("Schema", "information_schema");
        user.type("User", "casement");
        user.type("Password", "not the one");
        user.click("Test connection");
        VERIFY_HAS(user.labels(), "password authentication failed");
        user.click("Add");
        user.click("Sign in");
        user.type("Password", served("SECRET"));
        user.click("Sign in");
        QCOMPARE_GT(user.find<QTreeView>("Files").model()->rowCount(), 50);
        VERIFY_HAS(user.window().history().script(), "information_schema");
        QVERIFY(!user.window().history().script().contains("password"));
    }
};

QTEST_MAIN(WindowTest)
#include "windowtest.moc"
