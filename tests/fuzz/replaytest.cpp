#include "tests/fuzz/targets.h"
#include "tests/support/sandbox.h"

using namespace casement::test;

/// Runs the inputs that fuzzing starts from, among which are those that once broke a target.
class ReplayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keptInputsAreSurvived_data()
    {
        QTest::addColumn<QString>("target");
        for (const QString& target : fuzzTargets().keys())
            QTest::newRow(qPrintable(target)) << target;
    }

    void keptInputsAreSurvived()
    {
        QFETCH(QString, target);
        const QFileInfoList inputs =
            QDir(CASEMENT_SOURCE "/tests/fuzz/inputs/" + target).entryInfoList(QDir::Files);
        QVERIFY(!inputs.isEmpty());
        for (const QFileInfo& input : inputs)
            fuzzTargets()[target](contentOf(input.filePath()));
    }
};

QTEST_GUILESS_MAIN(ReplayTest)
#include "replaytest.moc"
