#include "tests/support/sandbox.h"

using namespace casement;
using namespace casement::test;

class TableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_box->put("kids", "name,age,score\nAda,14,1.5\nBen,15,\nCy,16,3.5\n");
    }

    void fetchFiltersSortsAndCounts()
    {
        QCOMPARE(run("fetch table={name='KIDS' where='age > 14' vars={'name'}};"), "1|Ben; 2|Cy");
        QCOMPARE(run("fetch table='kids' sortBy={{name='score' order='DESCENDING'}} from=2 to=3 "
                     "fetchVars={'name'};"),
                 "2|Ada; 3|Ben");
        QCOMPARE(run("fetch table='kids' maxRows=1 index=false;"), "Ada|14|1.5");
        QCOMPARE(run("numRows table={name='kids' where='score < 2'};"), "2");
        VERIFY_HAS(m_box->notes(), "missing");
        QCOMPARE(
            run("numRows table={name='kids' computedVarsProgram='twice = age * 2;' where='twice = 30'};"),
            "1");
    }

    void infoActionsDescribe()
    {
        VERIFY_HAS(run("tableInfo;"), "kids|3|3|0|utf-8|");
        QCOMPARE(run("columnInfo table='kids';"),
                 "name||1|varchar|3|3||0|0; age||2|int64|8|12||0|0; score||3|double|8|12||0|0");
        VERIFY_HAS(run("caslibInfo caslib='in';"), "|0|1|0|0|0|0");
        VERIFY_HAS(run("fileInfo caslib='in' path='k%';"), "|kids.csv|44|");
    }

    void existingNamesNeedReplace()
    {
        VERIFY_HAS(run("loadTable caslib='in' path='kids.csv' casOut={caslib='casuser'};"), "set replace");
        VERIFY_HAS(run("save table='kids' caslib='in' name='kids.csv';"), "set replace");
        QCOMPARE(run("save table={name='kids' where='age = 14'} caslib='in' name='kids.csv' replace=true;"),
                 "");
        QCOMPARE(contentOf(m_box->path("kids.csv")), "name,age,score\nAda,14,1.5\n");
    }

    void pathsStayInTheirCaslib()
    {
        m_box->write("../secret.csv", "a\n1\n");
        m_box->write("deeper/b.csv", "a\n1\n");
        QVERIFY(QFile::link(m_box->path("../secret.csv"), m_box->path("link.csv")));
        QVERIFY(QFile::link(m_box->path("../new.csv"), m_box->path("dangling.csv")));
        for (const QString& path : QStringList{"../secret.csv", "link.csv", m_box->path("../secret.csv")})
            VERIFY_HAS(run("loadTable caslib='in' path='" + path + "';"), "outside caslib");
        VERIFY_HAS(run("save table='kids' caslib='in' name='dangling.csv';"), "outside caslib");
        VERIFY_HAS(run("loadTable caslib='in' path='deeper/b.csv';"), "subdirs");
        QCOMPARE(run("alterCaslib name='in' subdirs=true; loadTable caslib='in' path='deeper/b.csv'; numRows "
                     "table='b';"),
                 "1");
    }

    void appendMatchesByName()
    {
        m_box->put("more", "AGE,name,extra\n15.5,Di,x\n9,Ed,y\n");
        QCOMPARE(run("append source={name='more' where=\"extra = 'x'\"} target='kids';"), "");
        QCOMPARE(kids(), "Ada|14.0|1.5; Ben|15.0|; Cy|16.0|3.5; Di|15.5|");
        VERIFY_HAS(m_box->notes(), "the target lacks them: extra");
        QCOMPARE(run("append source={caslib='in' path='more.csv' where='age < 10'} target='kids' "
                     "addColumns=true;"),
                 "");
        VERIFY_HAS(kids(), "Di|15.5||; Ed|9.0||y");
        VERIFY_HAS(m_box->notes(), "already had rows from more.csv");
    }

    void refusedAppendChangesNothing()
    {
        const TablePtr before = m_box->table("kids");
        m_box->put("words", "age\nold\n");
        m_box->write("cut.csv.gz", gzipped(QByteArray("name,age\nX,1\n").repeated(500)).chopped(9));
        VERIFY_HAS(run("append source='words' target='kids';"), "Column age");
        VERIFY_HAS(run("append source={caslib='in' path='cut.csv.gz'} target='kids';"), "cut.csv.gz");
        VERIFY_HAS(run("append source='kids' target='kid';"), "Did you mean kids?");
        QCOMPARE(m_box->table("kids"), before);
    }

    void changesAreUndoneAndRedone_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("rows");
        for (const auto& [script, rows] :
             {std::pair{"update table={name='kids' where='age > 14'} set={{var='score' value='age / 2'}, "
                        "{var='name' value='upcase(name)'}};",
                        "Ada|14|1.5; BEN|15|7.5; CY|16|8.0"},
              {"update table='kids' row=2 set={{var='age' value='.'}};", "Ada|14|1.5; Ben||; Cy|16|3.5"},
              {"deleteRows table='kids' row={3, 1, 3};", "Ben|15|"},
              {"deleteRows table={name='kids' where='age > 14'} row={1, 2};", "Ada|14|1.5; Cy|16|3.5"},
              {"deleteRows table={name='kids' where='score is missing'};", "Ada|14|1.5; Cy|16|3.5"},
              {"alterTable name='kids' columns={{name='age' rename='years' newType='double'}} drop={'score'} "
               "columnOrder={'years'};",
               "14.0|Ada; 15.0|Ben; 16.0|Cy"},
              {"copyTable table={name='kids' where='0'} casOut={replace=true};", ""},
              {"upload data='a;b\n1,5;x' casOut={name='kids' replace=true};", "1.5|x"},
              {"append source={name='kids' where='age = 14'} target='kids';",
               "Ada|14|1.5; Ben|15|; Cy|16|3.5; Ada|14|1.5"},
              {"alterTable name='kids' rename='pupils';", ""},
              {"dropTable name='kids';", ""}})
            QTest::newRow(script) << script << rows;
    }

    void changesAreUndoneAndRedone()
    {
        QFETCH(QString, script);
        QFETCH(QString, rows);
        const QString before = kids();
        QCOMPARE(run(script), "");
        QCOMPARE(kids(), rows);
        QCOMPARE(run("undo;"), "");
        QCOMPARE(kids(), before);
        QCOMPARE(run("redo;"), "");
        QCOMPARE(kids(), rows);
    }

    void changesThatWouldLoseValuesAreRefused()
    {
        VERIFY_HAS(run("alterTable name='kids' columns={{name='score' newType='int64'}};"), "1.5");
        VERIFY_HAS(run("alterTable name='kids' columns={{name='score' rename='AGE'}};"), "Two columns");
        VERIFY_HAS(run("alterTable name='kids' columns={{name='name' format='DATE9.'}};"), "does not suit");
        VERIFY_HAS(run("update table='kids' set={{var='age' value='name'}};"), "Ada");
        VERIFY_HAS(run("deleteRows table='kids';"), "which rows");
    }

    void onlyChangedTablesAreUnsaved()
    {
        const auto unsaved = [&] {
            const StatePtr state = m_box->catalog().state();
            return state->isUnsaved(*state->tableNamed(personalCaslib, "kids"));
        };
        QVERIFY(!unsaved());
        run("deleteRows table='kids' row=1; save table={name='kids' where='age = 15'} name='part.csv';");
        QVERIFY(unsaved());
        run("save table='kids';");
        QVERIFY(!unsaved());
    }

private:
    QString run(const QString& script) { return m_box->run(script); }
    QString kids() const { return rowsOf(*m_box->table("kids")); }

    std::unique_ptr<Sandbox> m_box;
};

QTEST_GUILESS_MAIN(TableTest)
#include "tabletest.moc"
