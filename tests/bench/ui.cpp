#include "core/actions/script/runner.h"
#include "core/base/parallel.h"
#include "core/source/bgzip.h"
#include "core/source/sink.h"
#include "tests/ui/driver.h"
#include "ui/columns/columnpanel.h"
#include "ui/grid/pageview.h"

#include <QElapsedTimer>
#include <QJsonDocument>
#include <QProcess>
#include <QRandomGenerator>
#include <QTemporaryDir>
#include <QTimer>

#include <arrow/io/interfaces.h>

#include <cstdio>
#include <format>

// Times the real window. docs/performance.md says what each figure means.
using namespace casement;
using casement::test::Driver;

namespace {

using AddRow = std::function<void(std::string& text, int64_t row, QRandomGenerator& random)>;

QString gzipFile(const QString& path, const std::string& header, int64_t blocks, int64_t rowsEach,
                 const AddRow& addRow)
{
    const auto make = [&](size_t block, std::string& text) {
        QRandomGenerator random(block);
        text = block == 0 ? header : "";
        for (int64_t row = 0; row < rowsEach; ++row)
            addRow(text, static_cast<int64_t>(block) * rowsEach + row, random);
        bgzipInPlace(text);
        return Status::OK();
    };
    if (!QFile::exists(path)) {
        const Status written = writeFile(path, [&](auto& out) {
            return parallelInOrder<std::string>(blocks, make,
                                                [&](const std::string& bytes) { return out.Write(bytes); });
        });
        if (!written.ok())
            qFatal() << messageOf(written);
    }
    return path;
}

QString tallFile(const QDir& folder)
{
    return gzipFile(folder.filePath("tall.csv.gz"), "id,region,amount,day\n", 1000, 100'000,
                    [](std::string& text, int64_t row, QRandomGenerator& random) {
                        constexpr std::array regions{"North", "East", "South", "West"};
                        std::format_to(std::back_inserter(text), "{},{},{}.{:02},2024-{:02}-{:02}\n", row + 1,
                                       regions[random.bounded(4)], random.bounded(10'000),
                                       random.bounded(100), random.bounded(1, 13), random.bounded(1, 29));
                    });
}

QString wideFile(const QDir& folder)
{
    constexpr int columns = 5000;
    std::string header;
    for (int column = 1; column <= columns; ++column)
        header += std::format("v{}{}", column, column < columns ? ',' : '\n');
    return gzipFile(folder.filePath("wide5000.csv.gz"), header, 100, 100,
                    [](std::string& text, int64_t, QRandomGenerator& random) {
                        for (int column = 1; column <= columns; ++column)
                            text += std::to_string(random.bounded(1000)) + (column % 2 == 0 ? "" : ".5") +
                                    (column < columns ? ',' : '\n');
                    });
}

double millisecondsOn(const QElapsedTimer& timer)
{
    return std::round(static_cast<double>(timer.nsecsElapsed()) / 1e5) / 10;
}

class Bench {
public:
    Bench()
    {
        m_heartbeat.setTimerType(Qt::PreciseTimer);
        QObject::connect(&m_heartbeat, &QTimer::timeout, [this] { beat(); });
        m_heartbeat.start(1);
    }

    void run(const QString& path)
    {
        std::printf("%s, %s\n", qPrintable(QFileInfo(path).fileName()),
                    qPrintable(byteSize(QFileInfo(path).size())));
        worst("preview_ms", phase(
                                "preview", [&] { preview(path); },
                                [&] { return m_user.find<ui::Grid>("Preview").hasCell(); }));
        pressNow(Qt::Key_Return);
        waitFor([] { return !isIdle() && ui::Jobs::instance().running().front()->progress.percent() >= 5; });
        worst("cancel_ms", phase("cancel a load", [&] { trigger("cancel"); }));
        phase("preview again", [&] { preview(path); });
        phase("load and profile", [&] { pressNow(Qt::Key_Return); });
        jump();
        phase("select all", [&] { trigger("selectAll"); });
        ui::Document& document = m_user.tab().document();
        const QString number = document.table().column(2).name;
        phase("filter and profile", [&] { document.setWhere(number + " > 500"); });
        document.sortBy(number, false);
        const QDeadlineTimer halfway(std::chrono::milliseconds(300));
        waitFor([&] { return halfway.hasExpired(); });
        worst("cancel_ms", phase("cancel a sort", [&] { trigger("cancel"); }));
        phase("sort", [&] { document.sortBy(number, false, true); });
        jump();
        phase("record view", [&] { trigger("record"); });
        phase("hide all columns", [&] { trigger("hideFound"); });
        phase("drop", [&] { trigger("dropTable"); });
    }

    /// Times each line of the script until the window has shown what it made.
    void runScript(QTextStream& script)
    {
        ui::Session& session = m_user.window().session();
        for (QString line; script.readLineInto(&line);) {
            const auto ended = [](const Status& status) {
                status.ok() ? void() : qFatal("%s", status.message().c_str());
            };
            const double time = timed([&] { session.performScript(line, session.showing(), ended); }, isIdle);
            std::puts(QJsonDocument({{"seconds", time / 1000}, {"stall_ms", m_stall}})
                          .toJson(QJsonDocument::Compact)
                          .constData());
        }
    }

    /// From starting a program like the real one until a small file's rows are painted.
    void startUp()
    {
        for (int run = 0; run < 5; ++run) {
            QProcess program;
            QElapsedTimer timer;
            timer.start();
            program.start(QApplication::applicationFilePath(),
                          {"--show", CASEMENT_SOURCE "/resources/samples/deliveries.zip"});
            program.waitForReadyRead(-1);
            worst("start_ms", millisecondsOn(timer));
            program.waitForFinished(-1);
        }
    }

    static void show(const QString& path)
    {
        const QTemporaryDir home;
        ui::MainWindow window(home.path(), {path});
        window.show();
        waitFor([&] { return std::ranges::any_of(window.findChildren<ui::Grid*>(), &ui::Grid::hasCell); });
        std::puts("shown");
        std::fflush(stdout);
    }

    const QJsonObject& figures() const { return m_figures; }

private:
    static bool isIdle() { return ui::Jobs::instance().running().empty(); }
    void trigger(const QString& id) { m_user.window().commands().trigger(id); }
    void pressNow(Qt::Key key) { QTest::keyClick(m_user.front().focusWidget(), key); }
    void preview(const QString& path) { m_user.drop({path}); }
    void worst(const QString& name, double figure)
    {
        m_figures[name] = std::max(m_figures[name].toDouble(), figure);
    }

    void beat()
    {
        m_stall = std::max(m_stall, millisecondsOn(m_sinceBeat));
        m_sinceBeat.start();
    }

    static void waitFor(const std::function<bool()>& condition)
    {
        QEventLoop loop;
        QTimer poll;
        int met = 0;
        QObject::connect(&poll, &QTimer::timeout, [&] {
            met = condition() ? met + 1 : 0;
            if (met > 2)
                loop.quit();
        });
        poll.start(1);
        loop.exec();
    }

    /// Returns the time until `ended`.
    double timed(const std::function<void()>& begin, const std::function<bool()>& ended)
    {
        QElapsedTimer timer;
        timer.start();
        m_stall = 0;
        m_sinceBeat.start();
        begin();
        waitFor(ended);
        return millisecondsOn(timer);
    }

    double phase(const char* name, const std::function<void()>& begin,
                 const std::function<bool()>& ended = isIdle)
    {
        const double time = timed(begin, ended);
        std::printf("  %-20s %9.1f ms, longest stall %5.1f ms\n", name, time, m_stall);
        worst("worst_stall_ms", m_stall);
        return time;
    }

    void jump()
    {
        ui::Grid& grid = m_user.tab().grid();
        QRandomGenerator random(1);
        int steps = 0;
        phase(
            "jump and scroll", [] {},
            [&] {
                QElapsedTimer timer;
                timer.start();
                if (++steps % 2 == 0)
                    grid.moveTo({random.bounded(qint64{grid.view().rowCount()}),
                                 random.bounded(static_cast<int>(grid.shownColumns().size()))});
                else
                    grid.scrollBy(3, 1);
                grid.repaint();
                worst("jump_ms", millisecondsOn(timer));
                return steps >= 200;
            });
    }

    QTemporaryDir m_home;
    Driver m_user{m_home.path(), Driver::Unchecked};
    QTimer m_heartbeat;
    QElapsedTimer m_sinceBeat;
    double m_stall = 0;
    QJsonObject m_figures;
};

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    if (arguments.value(1) == "--show") {
        Bench::show(arguments.value(2));
        return 0;
    }
    if (arguments.value(1) == "run") {
        QTextStream script(stdin);
        Bench().runScript(script);
        return 0;
    }
    const QDir folder(arguments.value(1));
    const QStringList files{tallFile(folder), wideFile(folder)};
    Bench bench;
    bench.startUp();
    for (const QString& file : files)
        bench.run(file);
    std::puts(QJsonDocument(bench.figures()).toJson(QJsonDocument::Compact));
}
