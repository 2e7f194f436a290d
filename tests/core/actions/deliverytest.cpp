#include "tests/support/sandbox.h"

using namespace casement;
using namespace casement::test;

/// A file that is appended is read in the light of the table that it joins.
class DeliveryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTargetSettlesWhatIsOpen_data()
    {
        QTest::addColumn<QByteArray>("first");
        QTest::addColumn<QByteArray>("next");
        QTest::addColumn<QString>("rows");
        const auto add = [](const char* name, const QByteArray& first, const QByteArray& next,
                            const QString& rows) { QTest::newRow(name) << first << next << rows; };
        add("codes", "zip\n00501\n", "zip\n10001\n1.50\n", "00501; 10001; 1.50");
        add("decimal commas", "k;v\na;1,5\n", "k;v\nb;1.204\n", "a|1.5; b|1204.0");
        add("decimal commas between tabs", "k\tv\na\t1,5\n", "k\tv\nb\t1.204\n", "a|1.5; b|1204.0");
        add("decimal points", "k;v\na;1.5\n", "k;v\nb;1.204\n", "a|1.5; b|1.204");
        add("its own mark", "k;v\na;1,5\n", "k;v\nb;1.25\n", "a|1.5; b|1.25");
        add("another delimiter", "k;v\na;1,5\n", "k,v\nb,1.204\n", "a|1.5; b|1.204");
        add("day first", "k,d\na,31/01/2024\n", "k,d\nb,03/04/2024\n", "a|2024-01-31; b|2024-04-03");
        add("month first", "k,d\na,01/31/2024\n", "k,d\nb,03/04/2024\n", "a|2024-01-31; b|2024-03-04");
        add("its own order", "k,d\na,31/01/2024\n", "k,d\nb,03/14/2024\n", "a|2024-01-31; b|2024-03-14");
    }

    void theTargetSettlesWhatIsOpen()
    {
        QFETCH(QByteArray, first);
        QFETCH(QByteArray, next);
        QFETCH(QString, rows);
        Sandbox box;
        box.put("t", first);
        QCOMPARE(box.run("copyTable table='t' casOut={name='kept' caslib='casuser' promote=true};"), "");
        box.restart();
        box.write("next.csv", next);
        QCOMPARE(
            box.run("append source={caslib='in' path='next.csv'} target={caslib='casuser' name='kept'};"),
            "");
        QCOMPARE(rowsOf(*box.table("kept")), rows);
    }

    void aWorkbooksNumbersAreNotOpen()
    {
        Sandbox box;
        box.put("t", "k,v\na,\"1,5\"\n");
        box.put("next", "k,v\nb,1.204\n");
        QCOMPARE(box.run("save table='next' caslib='in' name='next.xlsx'; append source={caslib='in' "
                         "path='next.xlsx'} target='t';"),
                 "");
        QCOMPARE(rowsOf(*box.table("t")), "a|1.5; b|1.204");
    }

    void aConflictNamesItsCause()
    {
        Sandbox box;
        box.put("t", "k,d\na,2024-01-31\n");
        box.write("next.csv", "k,d\nb,03/04/2024\n");
        VERIFY_HAS(box.run("append source={caslib='in' path='next.csv'} target='t';"), "Set dateOrder");
    }

    void currenciesDoNotMixUnseen()
    {
        Sandbox box;
        box.put("dollars", "k,v\na,$5\n");
        box.put("euros", "k,v\nb,€6\n");
        VERIFY_HAS(box.run("append source='euros' target='dollars';"),
                   "Column v: It would mix amounts in $ and €.");
        QCOMPARE(box.run("save table='dollars' caslib='in' name='a.parquet'; save table='euros' caslib='in' "
                         "name='b.parquet';"
                         "loadTable caslib='in' path={'a.parquet' 'b.parquet'} casOut='both';"),
                 "");
        VERIFY_HAS(box.notes(), "mixes amounts in $ and €");
        QCOMPARE(box.table("both")->column(1).format, "");
    }

    void itsWhereGetsTheNotesOfAFilter()
    {
        Sandbox box;
        box.put("t", "k,v,at\na,,2024-01-31 10:00\nb,1,2024-01-31 11:00\nc,9,\n");
        QCOMPARE(box.run("append source={caslib='in' path='t.csv' where='v < 5' vars='k'} target='t';"), "");
        VERIFY_HAS(box.notes(), "matches 1 row where v is missing");
        QCOMPARE(box.run(R"(loadTable caslib='in' path='t.csv' where="at > '01jan2024'd" casOut='u';)"), "");
        VERIFY_HAS(box.notes(), "datepart(at)");
    }
};

QTEST_GUILESS_MAIN(DeliveryTest)
#include "deliverytest.moc"
