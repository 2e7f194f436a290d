#include "core/formats/load.h"
#include "tests/support/sandbox.h"

#include <filesystem>

using namespace casement;
using namespace casement::test;

class ContainersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSourceThatChangesDuringALoadIsRefused()
    {
        const QByteArray text = "id,note\n" + QByteArray("1,one\n").repeated(3000);
        for (const QByteArray& later :
             {text.left(5000), QByteArray(text).replace("one", "two"), QByteArray(text + "2,two\n")}) {
            const QString path = m_box.write("moving.csv", text);
            std::filesystem::last_write_time(
                path.toStdString(), std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
            Progress progress;
            const Listing listing = *listMembers(QStringList{path}, {}, progress);
            VERIFY_OK(listing.checkUnchanged());
            m_box.write("moving.csv", later);
            VERIFY_HAS(messageOf(loadListed(listing, {}, progress).status()),
                       "changed while it was being read");
        }
    }

    void everyDamagedByteOfABgzipIsHarmlessOrRefused()
    {
        const QByteArray text = "a,b\n" + QByteArray("1,2\n3,4\n").repeated(20);
        const QByteArray whole = bgzipped(text);
        for (qsizetype at = 4; at < whole.size(); ++at) {
            QByteArray bytes = whole;
            bytes[at] ^= 0x10;
            if (const Result<Import> import = m_box.load(bytes); import.ok())
                QCOMPARE(rowsOf(*import->table), m_box.rows(text));
        }
    }

    void kindsMadeByOtherTools_data()
    {
        QTest::addColumn<QString>("path");
        for (const QFileInfo& file :
             QDir(CASEMENT_SOURCE "/tests/data/containers").entryInfoList({"squares*"}))
            QTest::newRow(qPrintable(file.fileName())) << file.filePath();
    }

    /// Each holds the numbers to 3,000 and their squares.
    void kindsMadeByOtherTools()
    {
        QFETCH(QString, path);
        const QByteArray bytes = contentOf(path);
        const Result<Import> import = m_box.load(bytes);
        VERIFY_OK(import);
        QCOMPARE(import->table->rowCount(), 3000);
        QCOMPARE(import->table->value(2999, 1), Value(int64_t{9'000'000}));
        QVERIFY(!m_box.load(bytes.first(bytes.size() / 2)).ok());
    }

    /// a.csv is linked to a hidden file. b.csv and c.csv are one file, given twice. One link is symbolic.
    void everyNameOfAFileInATarIsAMember()
    {
        const QByteArray tar = contentOf(CASEMENT_SOURCE "/tests/data/containers/links.tar.gz");
        QCOMPARE(m_box.rows(tar, {{"showFile", true}}), "a.csv|1; b.csv|2; c.csv|2");
    }

    void encryptedZipSaysSo()
    {
        VERIFY_HAS(m_box.rows(contentOf(CASEMENT_SOURCE "/tests/data/containers/locked.zip")), "encrypted");
    }

    void everyCutIsAnError()
    {
        for (const QByteArray& bytes : {gzipped("a,b\n1,2\n3,4\n"), zipped({{"x.csv", "a,b\n1,2\n3,4\n"}})}) {

            for (qsizetype size = 4; size < bytes.size(); ++size)
                QVERIFY2(!m_box.load(bytes.first(size)).ok(), qPrintable(QString::number(size)));
        }
    }

    void membersAreMatchedByNameAndWiden()
    {
        const QByteArray zip = zipped({{"b/2.txt", "NAME;id;extra\nBo;2,5;x\n"},
                                       {"a/1.csv", "id,name\n1,Al\n"},
                                       {"README.md", "Two files."},
                                       {"__MACOSX/._1.csv", "junk"}});
        QCOMPARE(m_box.rows(zip), "1.0|Al|; 2.5|Bo|x");
        QCOMPARE(m_box.rows(zip, {{"showFile", true}, {"showPath", true}, {"members", "1.csv"}}),
                 "a/1.csv|1.csv|1|Al");
    }

    void foldersEnterSubfoldersOnlyWhenAsked()
    {
        m_box.write("folder/1.csv", "n\n1\n");
        m_box.write("folder/deeper/2.csv.gz", gzipped("n\n2\n"));
        for (const bool recurse : {false, true}) {
            Progress progress;
            const Result<Import> import =
                loadFiles({m_box.path("folder")}, *ImportOptions::from({{"recurse", recurse}}), progress);
            VERIFY_OK(import);
            QCOMPARE(rowsOf(*import->table), recurse ? "1; 2" : "1");
        }
    }

    void nestingPastTheLimitIsRefused()
    {
        QByteArray bytes = "a\n1\n";
        for (int depth = 0; depth < 50; ++depth)
            bytes = gzipped(bytes);
        VERIFY_HAS(m_box.rows(bytes), "limit");
    }

    void cancelLeavesNoTable()
    {
        Progress progress;
        progress.cancel();
        QVERIFY(loadFiles({m_box.write("a.csv", "a\n1\n")}, *ImportOptions::from({}), progress)
                    .status()
                    .IsCancelled());
    }

private:
    Sandbox m_box;
};

QTEST_GUILESS_MAIN(ContainersTest)
#include "containerstest.moc"
