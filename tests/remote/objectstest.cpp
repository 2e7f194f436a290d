#include "core/actions/script/printer.h"
#include "core/actions/script/runner.h"
#include "core/base/names.h"
#include "core/formats/save.h"
#include "core/source/remote/filesystems.h"
#include "core/source/remote/objectvolume.h"
#include "tests/support/commandline.h"
#include "tests/support/relay.h"
#include "tests/support/servers.h"

#include <QDirListing>
#include <QRandomGenerator>

#include <arrow/filesystem/s3fs.h>
#include <arrow/io/interfaces.h>

#include <thread>

using namespace casement;
using namespace casement::test;

namespace {

QByteArray randomRows(int rows, int seed = 1)
{
    QRandomGenerator random(seed);
    QByteArray text = "id,note\n";
    for (int id = 0; id < rows; ++id)
        text += QByteArray::number(id) + ",n" + QByteArray::number(random.generate64(), 36) +
                QByteArray::number(random.generate64(), 36) + '\n';
    return text;
}

} // namespace

class ObjectsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { requireServers(); }

    void initTestCase_data()
    {
        QTest::addColumn<QString>("srcType");
        for (const char* type : {"s3", "adls"})
            QTest::newRow(type) << type;
    }

    void init()
    {
        QFETCH_GLOBAL(QString, srcType);
        m_type = srcType;
        m_folder = newId();
        m_box = std::make_unique<Sandbox>();
        m_relay = std::make_unique<Relay>(served(m_type).toInt());
        QCOMPARE(run(caslib("direct", 0) + caslib("far", m_relay->port())), "");
        const DataSource source = m_box->catalog().state()->findCaslib("direct")->source;
        m_system = *(m_type == "s3" ? connectToS3(source) : connectToAzure(source));
        if (const auto s3 = std::dynamic_pointer_cast<arrow::fs::S3FileSystem>(m_system)) {
            arrow::fs::S3Options options = s3->options();
            options.allow_bucket_creation = true;
            m_system = *arrow::fs::S3FileSystem::Make(options);
        }
        VERIFY_OK(m_system->CreateDir("tests"));
    }

    void everyFileTypeIsSavedAndLoaded()
    {
        m_box->put("t", "id,note,day\n1,é,2024-01-31\n2,,\n");
        for (const SaveFormat& format : saveFormats()) {
            const QString script =
                "save table='t' caslib='%1' name='t%2' replace=true; loadTable caslib='%1' path='t%2' "
                "casOut={name='back' replace=true}; fetch table='back';";
            QCOMPARE(run(script.arg("far", format.suffix)), run(script.arg("in", format.suffix)));
        }
        VERIFY_HAS(run("save table='t' caslib='far' name='t.csv';"), "already has a file");
        QCOMPARE(run("save table={name='t' where='id = 1'} caslib='far' name='t.csv' replace=true; loadTable "
                     "caslib='far' path='t.csv' casOut='one'; numRows table='one';"),
                 "1");
        QCOMPARE(run("fileInfo caslib='far' allFiles=true;").count("; ") + 1, std::ssize(saveFormats()));
    }

    void filesOfOtherToolsLoadAsFromDisk()
    {
        int compared = 0;
        for (const auto& entry :
             QDirListing(CASEMENT_SOURCE "/tests/data",
                         QDirListing::IteratorFlag::Recursive | QDirListing::IteratorFlag::FilesOnly)) {
            if (entry.filePath().contains("/format1/") || entry.suffix() == "json" || entry.suffix() == "csv")
                continue;
            const QString name = toQString(++compared) + u'/' + entry.fileName();
            put(name, contentOf(entry.filePath()));
            m_box->write(entry.fileName(), contentOf(entry.filePath()));
            const QString script =
                "loadTable caslib='%1' path='%2' casOut={name='t' replace=true}; fetch table='t' to=1000;";
            QCOMPARE(run(script.arg("far", name)), run(script.arg("in", entry.fileName())));
            QFile::remove(m_box->path(entry.fileName()));
        }
        QCOMPARE_GT(compared, 10);
    }

    void foldersPastAThousandObjects()
    {
        // Azure lists 5,000 at a time, which would take its emulator minutes to be given.
        constexpr int files = 1100;
        for (int index = 0; index < files; ++index)
            put("many/" + toQString(index) + " +%.csv", "n\n" + QByteArray::number(index) + '\n');
        QCOMPARE(run("fileInfo caslib='direct' path='many';").count(".csv"), files);
        QCOMPARE(run("loadTable caslib='direct' path='many'; summary table='many' subSet={'n' 'sum'};"),
                 "n|1100|604450");
    }

    void partitionsAndPaths()
    {
        m_box->put("t", "a\n1\n");
        QCOMPARE(run("save table='t' caslib='far' name='sales/year=2023/a.parquet'; save table='t' "
                     "caslib='far' name='sales/year=2024/a.parquet';"
                     "loadTable caslib='far' path='sales'; fetch table='sales';"),
                 "1|1|2023; 2|1|2024");
        for (const QString path : {"../other.csv", "sales/../../other.csv", "/other.csv"})
            VERIFY_HAS(run("loadTable caslib='far' path='" + path + "' casOut='x';"), "is outside caslib");
        VERIFY_HAS(run("loadTable caslib='far' path='none.csv';"), "no such file");
        VERIFY_HAS(
            run("alterCaslib name='far' subdirs=false; loadTable caslib='far' path='sales' casOut='x';"),
            "subdirs");
    }

    void onlyWhatIsNeededIsFetched()
    {
        const QByteArray big = randomRows(900'000);
        Files members;
        for (int index = 0; index < 300; ++index)
            members.append({QString("m%1.csv").arg(index), randomRows(3000, index)});
        const QByteArray zip = zipped(members);
        put("big.csv", big);
        put("all.zip", zip);
        QCOMPARE(
            run("loadTable caslib='far' path='big.csv' importOptions={maxRows=1000}; numRows table='big';"),
            "1000");
        QCOMPARE_LT(m_relay->takeSent(), big.size() / 4);
        QCOMPARE(run("loadTable caslib='far' path='all.zip' importOptions={members='m150.csv'}; numRows "
                     "table='all';"),
                 "3000");
        QCOMPARE_LT(m_relay->takeSent(), zip.size() / 10);
        QCOMPARE(run("loadTable caslib='far' path='big.csv' casOut='whole'; numRows table='whole';"),
                 "900000");
        QCOMPARE_LT(m_relay->takeSent(), big.size() * 11 / 10);
        QCOMPARE(run("save table='whole' caslib='direct' name='big.parquet'; loadTable caslib='far' "
                     "path='big.parquet' vars='id' casOut='ids'; numRows table='ids';"),
                 "900000");
        QCOMPARE_LT(m_relay->takeSent(), big.size() / 2);
    }

    void aBrokenLineIsMendedOrGivesNoTable()
    {
        put("parts/a.csv.gz", gzipped(randomRows(100'000)));
        put("parts/b.zip", zipped({{"b.csv", randomRows(100'000)}}));
        m_relay->cutEvery(700'000, 2);
        QCOMPARE(run("loadTable caslib='far' path='parts'; distinct table='parts' inputs='note';"),
                 "note|100000|0|0");
        QCOMPARE(m_relay->cuts(), 2);
        // Azure's library goes on from where it was cut, as long as anything arrives.
        m_relay->cutEvery(m_type == "s3" ? 50'000 : 1, INT_MAX);
        VERIFY_HAS(run("loadTable caslib='far' path='parts' casOut='cut';"),
                   "The request to " + rootOf(source()) + " failed");
        QCOMPARE(m_box->table("cut")->columnCount(), 0);
    }

    void aFailedSaveLeavesTheOldObject()
    {
        m_box->put("big", randomRows(1'500'000));
        put("t.csv", "a\n1\n");
        const QString save = "save table='big' caslib='far' name='t.csv' replace=true;";
        const QString check =
            "loadTable caslib='direct' path='t.csv' casOut={replace=true}; numRows table='t';";
        for (const int step : {3, 20, 40}) {
            Progress progress;
            progress.cancelAtCheck(step);
            QVERIFY(m_box->run(save, progress).IsCancelled());
            QCOMPARE(run(check), "1");
        }
        m_relay->cutUploadsAfter(30 << 20);
        VERIFY_HAS(run(save), "failed");
        m_relay->cutUploadsAfter(INT64_MAX);
        QCOMPARE(run(check), "1");
        QCOMPARE(run(save + check), "1500000");
    }

    void cancelDoesNotWaitForASilentServer()
    {
        m_relay->fallSilent();
        Progress progress;
        const std::jthread user([&] {
            while (m_relay->heard().isEmpty())
                std::this_thread::yield();
            progress.cancel();
        });
        QVERIFY(m_box->run("fileInfo caslib='far';", progress).IsCancelled());
    }

    void tlsIsVerified()
    {
        put("a.csv", "a\n1\n");
        const Relay secure(served(m_type).toInt(), Relay::Tls);
        VERIFY_HAS(run(caslib("stranger", secure.port(), "useSSL=true") + "fileInfo caslib='stranger';"),
                   "SSL");
        QCOMPARE(secure.heard(), "");
        if (m_type == "s3")
            VERIFY_HAS(run(caslib("known", secure.port(), "useSSL=true caFile='" + certificate() + u'\'') +
                           "fileInfo caslib='known';"),
                       "a.csv");
    }

    void secretsAreKeptNowhere()
    {
        put("a.csv", "a\n1\n");
        const QString secret = served("SECRET");
        const QString fields = sourceFor(m_type) + "objectPath='" + m_folder + "' ";
        Progress progress;
        QString history;
        VERIFY_OK(runScript("addCaslib name='kept' session=false dataSource={" + fields + secretsFor(m_type) +
                                "}; loadTable path='a.csv' casOut={promote=true};",
                            m_box->catalog(), progress,
                            [&](const Action& action, const Outcome&) { history += printAction(action); }));
        VERIFY_HAS(history, m_folder);
        history += run("caslibInfo;");
        for (const auto& entry : QDirListing(m_box->home(), QDirListing::IteratorFlag::Recursive |
                                                                QDirListing::IteratorFlag::FilesOnly))
            history += contentOf(entry.filePath());
        QVERIFY(!history.contains(secret));

        const Variables nothing{{"HOME", m_box->path()}};
        VERIFY_HAS(runCli(*m_box, {"run", "-"}, "fileInfo caslib='kept';", nothing).errors, "There ");
        Variables variables{{"HOME", m_box->path()},
                            {"AWS_ACCESS_KEY_ID", "casement"},
                            {"AWS_SECRET_ACCESS_KEY", secret},
                            {"AZURE_STORAGE_KEY", secret}};
        VERIFY_HAS(runCli(*m_box, {"run", "-"}, "fileInfo caslib='kept';", variables).out, "a.csv");
        const QString wrong = "d3Jvbmcga2V5IQ==";
        for (const Variables& bad :
             {Variables{{"AWS_ACCESS_KEY_ID", "casement"},
                        {"AWS_SECRET_ACCESS_KEY", wrong},
                        {"AZURE_STORAGE_KEY", wrong}},
              Variables{{"AWS_ACCESS_KEY_ID", "nobody"},
                        {"AWS_SECRET_ACCESS_KEY", wrong},
                        {"AZURE_STORAGE_SAS_TOKEN", "sv=2022-11-02&sig=" + wrong.first(12)}}}) {
            const Finished refused = runCli(*m_box, {"run", "-"}, "fileInfo caslib='kept';", bad);
            QCOMPARE(refused.exitCode, 1);
            VERIFY_HAS(refused.errors, "was refused");
            QVERIFY(!refused.errors.contains(wrong.first(12)));
        }
    }

    void profilesAndTheMetadataService()
    {
        if (m_type != "s3")
            return;
        put("a.csv", "a\n1\n");
        Relay metadata(0);
        const Variables variables{
            {"HOME", m_box->path()},
            {"AWS_EC2_METADATA_DISABLED", "false"},
            {"AWS_EC2_METADATA_SERVICE_ENDPOINT", QString("http://127.0.0.1:%1").arg(metadata.port())}};
        const auto list = [&](const QString& more) {
            const Finished run = runCli(*m_box, {"run", "-"},
                                        "addCaslib name='c' dataSource={" + sourceFor("s3") + more +
                                            " objectPath='" + m_folder + "'}; fileInfo;",
                                        variables);
            return run.out + run.errors;
        };
        VERIFY_HAS(list({}), "There are no keys");
        VERIFY_HAS(list("credentials='anonymous'"), "was refused");
        m_box->write(".aws/credentials", "[work]\naws_access_key_id = casement\naws_secret_access_key = " +
                                             served("SECRET").toUtf8() + '\n');
        VERIFY_HAS(list("awsCredentialsProfile='work'"), "a.csv");
        QCOMPARE(metadata.heard(), "");
        metadata.answer(
            {"200 OK|token", "200 OK|role",
             R"(200 OK|{"Code":"Success","AccessKeyId":"casement","Token":"","Expiration":"2099-01-01T00:00:00Z","SecretAccessKey":")" +
                 served("SECRET").toUtf8() + R"("})"});
        VERIFY_HAS(list("credentials='instance'"), "a.csv");
    }

private:
    QString run(const QString& script) { return m_box->run(script); }
    DataSource source() { return m_box->catalog().state()->findCaslib("direct")->source; }

    QString caslib(const QString& name, int port, const QString& more = {}) const
    {
        return "addCaslib name='" + name + "' subdirs=true activeOnAdd=false dataSource={" +
               sourceFor(m_type, port) + secretsFor(m_type) + more + " objectPath='" + m_folder + "'};";
    }

    void put(const QString& name, const QByteArray& bytes)
    {
        const auto out = *m_system->OpenOutputStream(("tests/" + m_folder + u'/' + name).toStdString());
        VERIFY_OK(out->Write(bytes.data(), bytes.size()));
        VERIFY_OK(out->Close());
    }

    QString m_type;
    QString m_folder;
    FileSystemPtr m_system;
    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<Relay> m_relay;
};

QTEST_GUILESS_MAIN(ObjectsTest)
#include "objectstest.moc"
