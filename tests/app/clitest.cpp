#include "tests/support/commandline.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

using namespace casement;
using namespace casement::test;

class CliTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { m_box.write("a.csv.gz", gzipped("id;note\n1;x\n2;\"y,\x1b[2J\"\n")); }

    void loadDescribesInJson()
    {
        const QJsonDocument json =
            QJsonDocument::fromJson(runCli(m_box, {"load", "a.csv.gz", "--json"}).out.toUtf8());
        QCOMPARE(json["rows"], 2);
        QCOMPARE(json["columns"][0]["type"], "int64");
        QCOMPARE(json["options"]["delimiter"], ";");
        QCOMPARE(json["problems"], 0);
    }

    void loadFiltersIntoAPipe()
    {
        QCOMPARE(runCli(m_box, {"load", "a.csv.gz", "--where", "id = 1", "--out", "-"}).out,
                 "id,note\n1,x\n");
    }

    void controlCharactersDoNotReachTheTerminal()
    {
        const QString out = runCli(m_box, {"load", "a.csv.gz"}).out;
        VERIFY_HAS(out, "[2J");
        QVERIFY(!out.contains(u'\x1b'));
    }

    void exitCodesTellRefusalFromWrongUsage()
    {
        const Finished refused = runCli(m_box, {"load", "absent.csv"});
        QCOMPARE(refused.exitCode, 1);
        VERIFY_HAS(refused.errors, "absent.csv");
        QCOMPARE(runCli(m_box, {"load"}).exitCode, 2);
        QCOMPARE(runCli(m_box, {"help", "fetch"}).exitCode, 0);
    }

    void runPrintsALineAnActionAndStopsAtAnError()
    {
        const Finished run = runCli(m_box, {"run", "-", "--json"},
                                    "upload data='n,d\n9007199254740993,2024-02-29' casOut='t'; fetch "
                                    "table='t'; fetch table='u'; caslibInfo;");
        QCOMPARE(run.exitCode, 1);
        QCOMPARE(run.out.count(u'\n'), 2);
        VERIFY_HAS(run.out, R"("rows":[[1,9007199254740993,"2024-02-29"]])");
    }

    void theManualsExamplesRun()
    {
        static const QRegularExpression example("```sas\n((?s).*?)```|^(casement-cli (?!.*\\[).*)$",
                                                QRegularExpression::MultilineOption);
        Sandbox box;
        for (const QFileInfo& sample : QDir(CASEMENT_SOURCE "/resources/samples").entryInfoList(QDir::Files))
            box.write("samples/" + sample.fileName(), contentOf(sample.filePath()));
        const Variables variables{
            {"PATH", QFileInfo(CASEMENT_CLI).path() + QDir::listSeparator() + qEnvironmentVariable("PATH")}};
        int scripts = 0;
        int commands = 0;
        for (const QFileInfo& page : QDir(CASEMENT_SOURCE "/docs").entryInfoList({"*.md"}) +
                                         QFileInfoList{QFileInfo(CASEMENT_SOURCE "/README.md")}) {
            for (const QRegularExpressionMatch& match :
                 example.globalMatch(QString::fromUtf8(contentOf(page.filePath())))) {
                const Finished run = match.hasCaptured(1)
                                         ? runCli(box, {"run", "-"}, match.captured(1))
                                         : runProgram("sh", box, {"-c", match.captured(2)}, {}, variables);
                QVERIFY2(run.exitCode == 0, qPrintable(page.fileName() + ": " + run.errors));
                ++(match.hasCaptured(1) ? scripts : commands);
            }
        }
        QVERIFY(scripts > 0 && commands > 0);
    }

private:
    Sandbox m_box;
};

QTEST_GUILESS_MAIN(CliTest)
#include "clitest.moc"
