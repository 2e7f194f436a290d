#include "tests/support/commandline.h"

#include <fcntl.h>
#include <unistd.h>

#include <numeric>

using namespace casement;
using namespace casement::test;

namespace {

/// Of an empty file.
QByteArray tarHeader()
{
    QByteArray header(512, '\0');
    header.replace(0, 5, "a.csv")
        .replace(148, 8, "        ")
        .replace(257, 8,
                 QByteArray("ustar\0"
                            "00",
                            8));
    return header.replace(
        148, 6,
        QByteArray::number(std::accumulate(header.begin(), header.end(), 0), 8).rightJustified(6, '0'));
}

} // namespace

/// What is refused, and what is not let out.
class LimitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void inputPastALimitIsRefusedByName_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("limit");
        const QByteArray endlessLine = gzipped(QByteArray(1 << 20, 'x')).repeated(8192);
        const QByteArray rows = "a,b\n" + QByteArray("1,2\n").repeated(100'000);
        QTest::newRow("a first line of 8 GB") << endlessLine << "limit of 128 MB";
        QTest::newRow("a late line of 8 GB") << QByteArray(gzipped(rows) + endlessLine) << "limit of 128 MB";
        QTest::newRow("the same in Latin-1")
            << QByteArray(gzipped(rows + "3,caf\xe9\n") + endlessLine) << "limit of 128 MB";
        QTest::newRow("a million files")
            << QByteArray(gzipped(tarHeader().repeated(10'000)).repeated(101)) << "limit of 1,000,000";
        QTest::newRow("five million columns")
            << gzipped(QByteArray("c,").repeated(5'000'000)) << "100,000 columns";
        QTest::newRow("five million late cells")
            << gzipped(rows + QByteArray("c,").repeated(5'000'000)) << "100,000 columns";
        QByteArray nested = "a,b\n1,2\n";
        for (int depth = 0; depth < 200; ++depth)
            nested = gzipped(nested);
        QTest::newRow("gzip 200 deep") << nested << "limit of 8";
    }

    void inputPastALimitIsRefusedByName()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, limit);
        const Finished run = runCli(m_box, {"load", m_box.write("input", bytes)});
        QCOMPARE(run.exitCode, 1);
        VERIFY_HAS(run.errors, limit);
    }

    void nestingPastTheLimitIsRefusedByName_data()
    {
        QTest::addColumn<QString>("script");
        for (const QString opening : {"(", "not ", "-", "abs(", "n in ("})
            QTest::newRow(qPrintable(opening))
                << "numRows table={name='t' where='" + opening.repeated(50'000) + "'};";
        QTest::newRow("a chain") << "numRows table={name='t' where='n" + QString(" + n").repeated(50'000) +
                                        "'};";
        QTest::newRow("a program") << "numRows table={name='t' computedVarsProgram='" +
                                          QString("if n then do;").repeated(50'000) + "'};";
        QTest::newRow("braces") << "numRows table=" + QString("{").repeated(50'000);
        QTest::newRow("fields") << "numRows table=" + QString("{name=").repeated(50'000);
    }

    void nestingPastTheLimitIsRefusedByName()
    {
        QFETCH(QString, script);
        const Finished run = runCli(m_box, {"run", "-"}, "upload data='n\n1' casOut='t';" + script);
        QCOMPARE(run.exitCode, 1);
        if (!script.contains("in ("))
            VERIFY_HAS(run.errors, "limit of");
    }

    void inputWithinTheLimitsLoads()
    {
        const Result<Import> longCell = m_box.load("a,b\n1,\"" + QByteArray(64 << 20, 'x') + "\"\n2,y\n");
        VERIFY_OK(longCell);
        QCOMPARE(longCell->table->bytes(0, 1).size(), size_t{64} << 20);
        QByteArray header = "c";
        for (int column = 1; column < 50'000; ++column)
            header += ",c" + QByteArray::number(column);
        const Result<Import> wide = m_box.load(header + '\n' + QByteArray("1,").repeated(49'999) + "2\n");
        VERIFY_OK(wide);
        QCOMPARE(wide->table->value(0, 49'999), Value(int64_t{2}));
    }

    void nothingLeadsOutOfACaslib()
    {
        Sandbox box;
        const QString secret = box.write("../secret.csv", "n\n1\n");
        box.write("sub/own.csv", "n\n2\n");
        QVERIFY(QFile::link(secret, box.path("link.csv")) && QFile::link(secret, box.path("sub/link.csv")));
        QVERIFY(QFile::link(box.path(".."), box.path("up")) &&
                QFile::link(box.path("../new.csv"), box.path("dangling.csv")));
        box.put("t", "n\n3\n");
        QCOMPARE(box.run(QString("addCaslib name='deep' path='%1' subDirectories=true;").arg(box.path())),
                 "");
        for (const QString& path : QStringList{"../secret.csv", "sub/../../secret.csv", secret, "link.csv",
                                               "up/secret.csv", "up/new.csv", "dangling.csv"}) {
            VERIFY_HAS(box.run(QString("loadTable path='%1';").arg(path)), "outside caslib");
            VERIFY_HAS(
                box.run(QString("save table={caslib='casuser' name='t'} name='%1' replace=true;").arg(path)),
                "outside caslib");
        }
        VERIFY_HAS(box.run("loadTable path='sub';"), "leads out of the folder");
        VERIFY_HAS(box.run("fileInfo path='up';"), "outside caslib");

        // A member's name is only ever a name.
        QCOMPARE(box.rows(zipped({{"../secret.csv", "n\n4\n"}, {secret, "n\n5\n"}})), "4; 5");
        QCOMPARE(contentOf(secret), "n\n1\n");
        QVERIFY(!QFile::exists(box.path("../new.csv")));
    }

    void controlCharactersDoNotReachATerminal_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("table") << QStringList();
        QTest::newRow("json") << QStringList{"--json"};
        QTest::newRow("csv") << QStringList{"--out", "-"};
    }

    void controlCharactersDoNotReachATerminal()
    {
        QFETCH(QStringList, options);
        const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
        QVERIFY(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
        QProcess program;
        program.setStandardOutputFile(ptsname(terminal));
        const QString text = "id,loud\x1b[2J\u009b2J\n1,bell\a\u009b\x7f\n2,calm\n3,calm\n4,calm\n";
        program.start(CASEMENT_CLI, QStringList{"load", m_box.write("loud.csv", text.toUtf8())} + options);
        QVERIFY(program.waitForFinished(-1));
        QByteArray shown(8192, '\0');
        shown.resize(read(terminal, shown.data(), shown.size()));
        close(terminal);
        VERIFY_HAS(shown, "loud");
        QVERIFY(!QString(shown).contains(QRegularExpression("[\\x1b\\x07\\x7f\\x9b]")));
    }

private:
    Sandbox m_box;
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "limitstest.moc"
