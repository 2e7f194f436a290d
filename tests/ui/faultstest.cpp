#include "core/catalog/settings.h"
#include "tests/support/commandline.h"
#include "ui/window/workspace.h"

#include <QDir>
#include <QProcess>
#include <QTest>

using namespace casement;
using namespace casement::test;

namespace {

Status write(const QString& home, const QString& file, const QString& value)
{
    return file == "settings" ? writeSettings(home, {{"memoryBudget", value}})
                              : ui::Workspace{.whereHistory = {value}}.write(home);
}

QString read(const QString& home, const QString& file)
{
    return file == "settings" ? readSettings(home).ValueOr(QVariantMap())["memoryBudget"].toString()
                              : ui::Workspace::read(home).whereHistory.value(0);
}

} // namespace

/// Whatever stops the writing of a file that only the window writes, the next start finds the old or the new.
class FaultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("file");
        QTest::newRow("settings") << "settings";
        QTest::newRow("workspace") << "workspace";
    }

    void faultAtEachStep_data() { addFaults(); }

    void faultAtEachStep()
    {
        QFETCH_GLOBAL(QString, file);
        QFETCH(int, error);
        QFETCH(bool, once);
        for (int step = 1;; ++step) {
            const Sandbox box;
            QDir().mkpath(box.home());
            VERIFY_OK(write(box.home(), file, "1G"));
            const Finished run = runProgram(QCoreApplication::applicationFilePath(), box,
                                            {"--write", file, "2G"}, {}, faultAt(box, step, error, once));
            const QString found = read(box.home(), file);
            if (run.exitCode == -1)
                QVERIFY(error == 0 && (found == "1G" || found == "2G"));
            else
                QCOMPARE(found, run.exitCode == 0 ? "2G" : "1G");
            if (!metFault(box)) {
                QCOMPARE_GT(step, 3);
                QCOMPARE(found, "2G");
                return;
            }
            VERIFY_OK(write(box.home(), file, "3G"));
            QCOMPARE(read(box.home(), file), "3G");
        }
    }
};

/// The test starts its own program as the one that meets the faults.
int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (const QStringList words = QCoreApplication::arguments(); words.value(1) == "--write")
        return write(qEnvironmentVariable("CASEMENT_HOME"), words.value(2), words.value(3)).ok() ? 0 : 1;
    FaultsTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "faultstest.moc"
