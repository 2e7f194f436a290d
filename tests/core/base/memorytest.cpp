#include "core/catalog/settings.h"
#include "tests/support/commandline.h"

#include <QRandomGenerator>

#include <cerrno>

#include <parquet/file_reader.h>
#include <parquet/metadata.h>

using namespace casement;
using namespace casement::test;

class MemoryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        QRandomGenerator random(1);
        QByteArray text = "id,shop,amount,note\n";
        for (int id = 0; id < 150'000; ++id)
            text += QString("%1,s%2,%3,note %4\n")
                        .arg(id)
                        .arg(random.bounded(9))
                        .arg(random.generateDouble())
                        .arg(random.generate())
                        .toUtf8();
        m_box.write("big.zip", zipped({{"big.csv", text}}));
    }

    void cleanup() { setMemoryPolicy(MemoryPolicy::usual(m_box.home())); }

    void aWideTableIsSavedInFewRowGroups()
    {
        QByteArray line = "1";
        for (int column = 1; column < 300; ++column)
            line += column % 2 == 0 ? ",x" : ',' + QByteArray::number(column);
        m_box.restart();
        m_box.put("wide", (line + '\n').repeated(30'000));
        setMemoryPolicy({16 << 20, cache()});
        QCOMPARE(m_box.run("save table={caslib='casuser' name='wide'} caslib='in' name='wide.parquet';"), "");
        QCOMPARE_LE(parquet::ParquetFileReader::OpenFile(m_box.path("wide.parquet").toStdString())
                        ->metadata()
                        ->num_row_groups(),
                    1);
        QCOMPARE(m_box.run("loadTable caslib='in' path='wide.parquet' casOut={caslib='casuser' name='back'}; "
                           "distinct table={caslib='casuser' name='back'};"),
                 m_box.run("distinct table={caslib='casuser' name='wide'};"));
        QCOMPARE(m_box.table("back")->rowCount(), m_box.table("wide")->rowCount());
        m_box.restart();
    }

    void workPastTheBudgetGivesTheSameResults_data()
    {
        QTest::addColumn<QString>("work");
        QTest::newRow("page") << "fetch table='t' from=149990;";
        QTest::newRow("filter") << "fetch table={name='t' where='amount > 0.2'} from=100000;";
        QTest::newRow("sort") << "fetch table='t' sortBy={'shop' 'note'} from=70000;";
        QTest::newRow("profile") << "distinct table='t';";
        QTest::newRow("append") << "append source={name='t' where='id > 9'} target='t'; summary table='t';";
        QTest::newRow("join") << "join leftTable='t' rightTable='t' keys='id' casOut='j'; summary table='j';";
        QTest::newRow("save")
            << "save table='t' caslib='in' name='t.parquet' replace=true; loadTable caslib='in' "
               "path='t.parquet' casOut={caslib='casuser' name='back'}; distinct table='back';";
    }

    void workPastTheBudgetGivesTheSameResults()
    {
        QFETCH(QString, work);
        const QString expected = m_box.run(m_load + work);
        QVERIFY2(!expected.startsWith("error"), qPrintable(expected));
        m_box.restart();
        constexpr int64_t budget = 1 << 20;
        setMemoryPolicy({budget, cache()});
        QCOMPARE(m_box.run(m_load + work), expected);
        QCOMPARE_GT(memoryUse().inCache, m_box.table("t")->byteCount() - budget);
        QCOMPARE_LE(memoryUse().inMemory, 2 * budget);
        // Its files have no names, so not even a crash leaves any.
        QVERIFY(QDir(cache()).isEmpty());
        m_box.restart();
        QCOMPARE(memoryUse().inCache, 0);
    }

    void aFullCacheDiskIsAClearError()
    {
        const Finished run = runCli(m_box, {"load", "big.zip"}, {},
                                    {{"CASEMENT_MEMORY_BUDGET", "1M"},
                                     {"LD_PRELOAD", CASEMENT_FAULTS},
                                     {"FAULT_MARK", m_box.path("mark")},
                                     {"FAULT_STEP", "3"},
                                     {"FAULT_ERROR", toQString(ENOSPC)}});
        QCOMPARE(run.exitCode, 1);
        VERIFY_HAS(run.errors, "The memory budget of 1.0 MB is used up");
        VERIFY_HAS(run.errors, "No space left");
    }

    void settingsAreStoredAndScriptsOverrideThem()
    {
        VERIFY_HAS(messageOf(writeSettings(m_box.home(), {{"memoryBudget", "8"}})), "Give it a unit");
        VERIFY_OK(writeSettings(m_box.home(), {{"memoryBudget", "3G"}, {"cacheFolder", m_box.path()}}));
        cleanup();
        VERIFY_OK(applySettings(m_box.home()));
        QCOMPARE(memoryPolicy(), (MemoryPolicy{int64_t{3} << 30, QDir(m_box.path()).absolutePath()}));
        QCOMPARE(m_box.run("setSessOpt memoryBudget='500M';"), "");
        QCOMPARE(memoryPolicy().budget, 500 << 20);
    }

private:
    QString cache() const { return m_box.home() + "/cache"; }

    const QString m_load =
        "loadTable caslib='in' path='big.zip' casOut={caslib='casuser' name='t' replace=true};";
    Sandbox m_box;
};

QTEST_GUILESS_MAIN(MemoryTest)
#include "memorytest.moc"
