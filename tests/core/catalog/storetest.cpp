#include "core/actions/action.h"
#include "tests/support/sandbox.h"

#include <QDirListing>

#include <thread>

using namespace casement;
using namespace casement::test;

namespace {

QStringList filesBelow(const QString& folder, const QString& pattern)
{
    QStringList paths;
    for (const auto& entry : QDirListing(
             folder, {pattern}, QDirListing::IteratorFlag::Recursive | QDirListing::IteratorFlag::FilesOnly))
        paths.append(entry.filePath());
    return paths;
}

} // namespace

class StoreTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        QByteArray text = "ID,Value\n";
        for (int id = 1; id <= 1000; ++id)
            text += QByteArray::number(id) + ',' + QByteArray::number(id % 100) + '\n';
        m_box->put("source", text);
        QCOMPARE(run("copyTable table={name='source' where='ID <= 2'} casOut={name='big' promote=true};"),
                 "");
    }

    void promotedTablesAndGlobalCaslibsOutliveTheSession()
    {
        QCOMPARE(run("append source={name='source' where='Value < 10'} target='big';"
                     "addCaslib name='kept' session=false path='" +
                     m_box->path() + "'; promote caslib='casuser' name='source' targetLib='kept';"),
                 "");
        m_box->restart();
        QCOMPARE(run("numRows table='big';"), "102");
        QCOMPARE(run("numRows table={caslib='kept' name='source'};"), "1000");
        QCOMPARE(run("dropCaslib caslib='kept';"), "");
        m_box->restart();
        VERIFY_HAS(run("tableInfo caslib='kept';"), "no caslib kept");
        QCOMPARE(segments().size(), 2);
    }

    void sessionCaslibsHoldNothingPromoted()
    {
        VERIFY_HAS(run("promote name='source' targetLib='in';"), "global caslib");
    }

    void promotedTablesAreNotReplacedBySessionOnes()
    {
        VERIFY_HAS(run("copyTable table='source' casOut={name='big' replace=true};"), "promoted");
    }

    void changesKeepTheSegmentsThatTheyDoNotTouch()
    {
        const QString first = segments().front();
        m_box->restart();
        m_box->write("more.csv", "ID,Note\n7,new\n");
        QCOMPARE(run("append source={caslib='in' path='more.csv'} target='big' addColumns=true;"
                     "alterTable name='big' columns={{name='ID' rename='Key'}} columnOrder='Note'; update "
                     "table='big' row=3 set={{var='Key' value='8'}};"),
                 "");
        QCOMPARE(segments().size(), 2);
        QVERIFY(segments().contains(first));
        m_box->restart();
        QCOMPARE(run("fetch table='big' index=false;"), "|1|1; |2|2; new|8|");
    }

    void undoReachesTheDisk()
    {
        QCOMPARE(run("deleteRows table='big' row=1; dropTable name='big'; undo; undo;"), "");
        m_box->restart();
        QCOMPARE(run("numRows table='big';"), "2");
    }

    void twoProgramsLoseNoAppend()
    {
        const auto appendOften = [&] {
            Catalog catalog(m_box->home());
            Progress progress;
            runAction({"upload", {{"data", "ID,Value\n1,1\n"}, {"casOut", "one"}}}, catalog, progress)
                .ValueOrDie();
            for (int time = 0; time < 15; ++time)
                runAction({"append", {{"source", "one"}, {"target", "big"}}}, catalog, progress).ValueOrDie();
        };
        {
            const std::jthread other(appendOften);
            appendOften();
        }
        QCOMPARE(run("numRows table='big';"), "32");
        VERIFY_HAS(run("undo;"), "Another program");
    }

    void damagedTablesAreReportedAndLeft()
    {
        const QString damaged = segments().front();
        QCOMPARE(run("promote name='source';"), "");
        m_box->restart();
        QVERIFY(QFile::resize(damaged, 100));
        m_box->restart();
        VERIFY_HAS(m_box->catalog().state()->warnings.join(u' '), "Table big");
        QCOMPARE(run("deleteRows table='source' row=1; numRows table='source';"), "999");
        QVERIFY(QFile::exists(damaged));
    }

    void aChangedByteIsNoticed()
    {
        QFile segment(segments().front());
        QByteArray bytes = contentOf(segment.fileName());
        const std::array<int64_t, 2> ids{1, 2};
        bytes[bytes.indexOf(QByteArrayView(std::as_bytes(std::span(ids))))] = 3;
        m_box->restart();
        QVERIFY(segment.open(QIODevice::ReadWrite) && segment.write(bytes) == bytes.size() &&
                segment.flush());
        m_box->restart();
        VERIFY_HAS(m_box->catalog().state()->warnings.join(u' '), "not those that were written");
        QCOMPARE(contentOf(segment.fileName()), bytes);
    }

    void tablesOfALaterFormatAreLeftUntouched()
    {
        const QString manifest = filesBelow(m_box->home(), "manifest.json").front();
        const QByteArray later = contentOf(manifest).replace(R"("formatVersion":1)", R"("formatVersion":2)");
        m_box->write(QDir(m_box->path()).relativeFilePath(manifest), later);
        m_box->restart();
        VERIFY_HAS(m_box->catalog().state()->warnings.join(u' '), "later version");
        QCOMPARE(run("upload data='n\n1' casOut={name='other' promote=true};"), "");
        QCOMPARE(contentOf(manifest), later);
        QCOMPARE(segments().size(), 2);
    }

    void laterFormatsAreLeftUntouched()
    {
        const QByteArray later = R"({"formatVersion": 2})";
        const QString path = m_box->write("../home/caslibs.json", later);
        m_box->restart();
        VERIFY_HAS(run("addCaslib name='g' session=false path='.';"), "later version");
        QCOMPARE(contentOf(path), later);
    }

    void formatOneOpensWhole()
    {
        const QDir fixture(CASEMENT_SOURCE "/tests/data/format1");
        Sandbox box;
        for (const QString& path : filesBelow(fixture.path(), "*"))
            box.write("../home/" + fixture.relativeFilePath(path), contentOf(path));
        box.restart();
        QCOMPARE(box.catalog().state()->warnings, QStringList());
        VERIFY_HAS(box.run("caslibInfo caslib='archive';"), "archive|PATH|Old deliveries|/||1|0|");
        QCOMPARE(box.run("fetch table={caslib='archive' name='claims'} index=false;"),
                 "9007199254740993|007|1204.5|2024-02-29|09:30:00|2024-02-29 09:30:00.250|2024-02-29 "
                 "08:30:00Z|; 2|Zoë||||||late");
        VERIFY_HAS(box.run("columnInfo table={caslib='archive' name='claims'};"),
                   "paid|Amount paid|3|double|8|12|DOLLAR|12|2");
        QCOMPARE(box.run("numRows table={caslib='archive' name='claims' where='paid = .R'};"), "1");
    }

private:
    QString run(const QString& script) { return m_box->run(script); }
    QStringList segments() const { return filesBelow(m_box->home(), "*.arrow"); }

    std::unique_ptr<Sandbox> m_box;
};

QTEST_GUILESS_MAIN(StoreTest)
#include "storetest.moc"
