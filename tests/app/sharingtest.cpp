#include "core/catalog/store.h"
#include "tests/support/commandline.h"

#include <QRandomGenerator>
#include <QThread>

#include <future>

using namespace casement;
using namespace casement::test;

/// Real programs on one home folder.
class SharingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_box->put("delivery", "id,note\n" + QByteArray("7,seven\n").repeated(rowsEach));
        QCOMPARE(m_box->run("promote name='delivery'; copyTable table={name='delivery' where='0'} "
                            "casOut={name='all' promote=true};"),
                 "");
    }

    void programsLoseNoAppend()
    {
        const auto appendOften = [&] { return runCli(*m_box, {"run", "-"}, m_append.repeated(10)).errors; };
        auto first = std::async(std::launch::async, appendOften);
        auto second = std::async(std::launch::async, appendOften);
        QCOMPARE(m_box->run(m_append.repeated(10)), "");
        QCOMPARE(first.get() + second.get(), "");
        QCOMPARE(deliveries(), 30);
    }

    void killsLoseNoAppendThatWasReported()
    {
        QRandomGenerator random(1);
        for (int kills = 0; kills < 12; ++kills) {
            const int64_t before = deliveries();
            const auto program = startCli(*m_box, {"run", "-", "--json"}, m_append.repeated(1000));
            QVERIFY(program->waitForReadyRead(-1));
            QThread::usleep(random.bounded(10'000));
            program->kill();
            QVERIFY(program->waitForFinished(-1));
            const int64_t reported = program->readAllStandardOutput().count('\n');
            const int64_t added = deliveries() - before;
            QVERIFY(added == reported || added == reported + 1);
        }
    }

    void aSlowWriterKeepsItsLock()
    {
        const auto lock = Store(m_box->home()).lock(Progress());
        VERIFY_OK(lock);
        const auto program = startCli(*m_box, {"run", "-"}, m_append);
        QVERIFY(!program->waitForFinished(1500));
        (*lock)->unlock();
        QVERIFY(program->waitForFinished(-1));
        QCOMPARE(deliveries(), 1);
    }

private:
    static constexpr int rowsEach = 5000;
    const QString m_append = "append source='delivery' target='all';";

    /// How many the next start finds, or -1 if anything is amiss.
    int64_t deliveries()
    {
        m_box->restart();
        const int64_t rows = m_box->table("all")->rowCount();
        const int64_t sound =
            m_box->run("numRows table={name='all' where='id = 7 and note = \"seven\"'};").toLongLong();
        return m_box->catalog().state()->warnings.isEmpty() && sound == rows && rows % rowsEach == 0
                   ? rows / rowsEach
                   : -1;
    }

    std::unique_ptr<Sandbox> m_box;
};

QTEST_GUILESS_MAIN(SharingTest)
#include "sharingtest.moc"
