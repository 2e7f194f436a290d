#include "core/base/parallel.h"
#include "core/formats/save.h"
#include "core/source/remote/rangecache.h"
#include "tests/support/commandline.h"

#include <QRandomGenerator>

#include <arrow/buffer.h>
#include <arrow/io/interfaces.h>

using namespace casement;
using namespace casement::test;

/// What needs no server.
class RemoteTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyReadThroughTheCacheGivesTheFilesBytes()
    {
        std::vector<quint32> words(3'000'001);
        QRandomGenerator(1).fillRange(words.data(), std::ssize(words));
        const BufferPtr content = arrow::Buffer::FromVector(std::move(words));
        const Progress progress;
        const FilePtr file = RangeCache::make(progress)->open(
            {"a", FileFacts::File, content->size()},
            [content](int64_t offset, int64_t bytes) { return arrow::SliceBuffer(content, offset, bytes); });
        VERIFY_OK(parallelFor(
            400,
            [&](size_t seed) -> Status {
                QRandomGenerator random(static_cast<quint32>(seed));
                const int64_t offset = random.bounded(qint64{content->size() + 1});
                const int64_t bytes = random.bounded(1 << random.bounded(24));
                ARROW_ASSIGN_OR_RAISE(const BufferPtr read, file->ReadAt(offset, bytes));
                return read->Equals(
                           *arrow::SliceBuffer(content, offset, std::min(bytes, content->size() - offset)))
                           ? Status::OK()
                           : Status::Invalid(seed);
            },
            4));
    }

    void aSharedMountSavesAndLoadsEveryFileType()
    {
        Sandbox box;
        box.put("t", "id,note\n" + QByteArray("1,some text\n2,\n").repeated(40'000));
        QCOMPARE(box.run("addCaslib name='mount' dataSource={srcType='DNFS'} activeOnAdd=false path='" +
                         box.path() + "';"),
                 "");
        for (const SaveFormat& format : saveFormats()) {
            const QString load = "loadTable caslib='%1' path='m" + format.suffix +
                                 "' casOut={name='back' replace=true}; distinct table='back';";
            const QString found =
                box.run("save table='t' caslib='mount' name='m" + format.suffix + "';" + load.arg("mount"));
            VERIFY_HAS(found, "note|2|40000");
            QCOMPARE(found, box.run(load.arg("in")));
        }
        QCOMPARE(box.run("append source={caslib='mount' path='t.csv'} target='t';"), "");
        VERIFY_HAS(box.notes(), "already had rows from t.csv");
        VERIFY_HAS(box.run("loadTable caslib='mount' path='../a.csv';"), "outside");
    }

    void hadoopWithoutItsClient()
    {
        const Sandbox box;
        const Finished run = runCli(
            box, {"run", "-"},
            "caslib h dataSource={srcType='hdfs' server='127.0.0.1'} path='/data'; fileInfo;",
            {{"JAVA_HOME", box.path()}, {"HADOOP_HOME", box.path()}, {"ARROW_LIBHDFS_DIR", box.path()}});
        QCOMPARE(run.exitCode, 1);
        VERIFY_HAS(run.errors, "needs Hadoop's client");
    }

    void faultySources_data()
    {
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("message");
        QTest::newRow("lacking") << "srcType='s3'" << "needs bucket";
        QTest::newRow("of another kind")
            << "srcType='s3' bucket='b' catalog='c'" << "catalog does not go with";
        QTest::newRow("password in the address")
            << "srcType='postgres' database='d' server='me:hush@localhost'" << "takes a host";
        QTest::newRow("token in the address")
            << "srcType='s3' bucket='b' endpoint='https://localhost/?sig=hush'" << "takes a host";
        QTest::newRow("mistyped secret") << "srcType='trino' pasword='hush'" << "Did you mean password";
        QTest::newRow("secret without its name") << "srcType='trino' password 'hush'" << "Line 1";
        QTest::newRow("secret without its end") << "srcType='trino' password='hush" << "Line 1";
        QTest::newRow("secret without quotes") << "srcType='trino' password=a+hush/hush" << "Line 1";
    }

    void faultySources()
    {
        QFETCH(QString, fields);
        QFETCH(QString, message);
        const QString error = Sandbox().run("addCaslib name=c dataSource={" + fields + "};");
        VERIFY_HAS(error, message);
        QVERIFY2(!error.contains("hush"), qPrintable(error));
    }

    void aGlobalSourceIsStored()
    {
        Sandbox box;
        const QString add = "addCaslib name='lake' session=false dataSource={srcType='trino' "
                            "server='localhost' port=1 catalog='c' schema='s' useSSL=true password='hush'};";
        const QString described = box.run(add + "caslibInfo caslib='lake' ;");
        VERIFY_HAS(described,
                   "TRINO||trino://localhost:1/c/s|server=localhost port=1 catalog=c schema=s useSSL=true|");
        box.restart();
        QCOMPARE(box.run(add + "caslibInfo caslib='lake';"), described);
        QVERIFY(!contentOf(box.home() + "/caslibs.json").contains("hush"));
    }
};

QTEST_GUILESS_MAIN(RemoteTest)
#include "remotetest.moc"
