#include "tests/support/commandline.h"

#include <QDirListing>

using namespace casement;
using namespace casement::test;

namespace {

const QString prologue =
    "caslib in path='.'; loadTable path='more.csv' casOut={caslib='casuser' name='more'};"
    "setSessOpt caslib='casuser';";

void prepare(Sandbox& box)
{
    box.write("more.csv", "id,note\n3,c\n4,d\n");
    box.put("kept", "id,note\n1,a\n2,b\n");
    QCOMPARE(box.run("promote name='kept'; save table='kept' caslib='in' name='old.parquet';"), "");
}

/// All that the next start finds.
QString stateOf(Sandbox& box)
{
    box.restart();
    const StatePtr state = box.catalog().refresh();
    QStringList found = state->warnings;
    for (const Caslib& caslib : state->caslibs) {
        found += caslib.name;
        for (const EntryPtr& entry : state->tablesIn(caslib.name))
            found += entry->name + ": " + rowsOf(*entry->table);
    }
    for (const QString& name : QDir(box.path()).entryList({"*.parquet", "*.csv.gz"}))
        found += name + ": " + box.rows(contentOf(box.path(name)));
    return found.join(u'\n');
}

/// After a change, nothing of a failed one is left.
void checkRecovery(Sandbox& box)
{
    QCOMPARE(box.run("upload data='n\n1' casOut={name='later' promote=true};"), "");
    const QDir tables(box.home() + "/tables");
    QCOMPARE(tables.entryList(QDir::Dirs | QDir::NoDotAndDotDot).size(),
             box.catalog().state()->tables.size());
    for (const auto& entry : QDirListing(tables.path(), QDirListing::IteratorFlag::Recursive |
                                                            QDirListing::IteratorFlag::FilesOnly)) {
        const QByteArray manifest = contentOf(entry.absolutePath() + "/manifest.json");
        QVERIFY2(entry.fileName() == "manifest.json" || manifest.contains(entry.fileName().toUtf8()),
                 qPrintable(entry.fileName()));
    }
}

} // namespace

/// Whatever stops a change, the next start finds the old state or the new one.
class FaultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("change");
        QTest::newRow("promote") << "promote name='more';";
        QTest::newRow("append") << "append source='more' target='kept';";
        QTest::newRow("replace") << "copyTable table='more' casOut={name='kept' promote=true replace=true};";
        QTest::newRow("drop") << "dropTable name='kept';";
        QTest::newRow("save") << "save table='more' caslib='in' name='new.csv.gz';";
        QTest::newRow("save over") << "save table='more' caslib='in' name='old.parquet' replace=true;";
        QTest::newRow("caslibs") << "addCaslib name='global' path='/' session=false;";
    }

    void init()
    {
        QFETCH_GLOBAL(QString, change);
        m_script = prologue + change;
        Sandbox box;
        prepare(box);
        m_old = stateOf(box);
        QCOMPARE(runCli(box, {"run", "-"}, m_script).errors, "");
        m_new = stateOf(box);
        QVERIFY(m_old != m_new);
    }

    void faultAtEachStep_data() { addFaults(); }

    void faultAtEachStep()
    {
        QFETCH(int, error);
        QFETCH(bool, once);
        for (int step = 1;; ++step) {
            Sandbox box;
            prepare(box);
            const Finished run = runCli(box, {"run", "-"}, m_script, faultAt(box, step, error, once));
            const QString state = stateOf(box);
            if (!metFault(box)) {
                QCOMPARE_GT(step, 3);
                QCOMPARE(state, m_new);
                return;
            }
            if (error == 0) {
                QCOMPARE(run.exitCode, -1);
                QCOMPARE(state, state == m_old ? m_old : m_new);
            } else {
                // What it says is what happened.
                QVERIFY(run.exitCode == 0 || (run.exitCode == 1 && run.errors.contains("cannot be")));
                QCOMPARE(state, run.exitCode == 0 ? m_new : m_old);
            }
            checkRecovery(box);
        }
    }

    void cancelAtEachStep()
    {
        QFETCH_GLOBAL(QString, change);
        for (int step = 1;; ++step) {
            Sandbox box;
            prepare(box);
            box.put("more", contentOf(box.path("more.csv")));
            Progress progress;
            progress.cancelAtCheck(step);
            const Status status = box.run(change, progress);
            QCOMPARE(stateOf(box), status.ok() ? m_new : m_old);
            if (status.ok())
                return;
            QVERIFY(status.IsCancelled());
            checkRecovery(box);
        }
    }

private:
    QString m_script;
    QString m_old;
    QString m_new;
};

QTEST_GUILESS_MAIN(FaultsTest)
#include "faultstest.moc"
