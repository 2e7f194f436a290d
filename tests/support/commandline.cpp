#include "tests/support/commandline.h"

#include <cerrno>

namespace casement::test {

namespace {

std::unique_ptr<QProcess> start(const QString& program, const Sandbox& box, const QStringList& arguments,
                                const QString& input, const Variables& variables)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("CASEMENT_HOME", box.home());
    for (const auto& [name, value] : variables.asKeyValueRange())
        environment.insert(name, value);
    auto process = std::make_unique<QProcess>();
    process->setProcessEnvironment(environment);
    process->setWorkingDirectory(box.path());
    process->start(program, arguments);
    process->write(input.toUtf8());
    process->closeWriteChannel();
    process->waitForBytesWritten();
    return process;
}

QString markOf(const Sandbox& box)
{
    return box.path("../mark");
}

} // namespace

std::unique_ptr<QProcess> startCli(const Sandbox& box, const QStringList& arguments, const QString& input,
                                   const Variables& variables)
{
    return start(CASEMENT_CLI, box, arguments, input, variables);
}

Finished runProgram(const QString& program, const Sandbox& box, const QStringList& arguments,
                    const QString& input, const Variables& variables)
{
    const auto process = start(program, box, arguments, input, variables);
    const bool ended = process->waitForFinished(-1) && process->exitStatus() == QProcess::NormalExit;
    return {ended ? process->exitCode() : -1, process->readAllStandardOutput(),
            process->readAllStandardError()};
}

Finished runCli(const Sandbox& box, const QStringList& arguments, const QString& input,
                const Variables& variables)
{
    return runProgram(CASEMENT_CLI, box, arguments, input, variables);
}

void addFaults()
{
    QTest::addColumn<int>("error");
    QTest::addColumn<bool>("once");
    QTest::newRow("killed") << 0 << true;
    QTest::newRow("one failed call") << EIO << true;
    QTest::newRow("full disk") << ENOSPC << false;
    QTest::newRow("read-only folder") << EROFS << false;
}

Variables faultAt(const Sandbox& box, int step, int error, bool once)
{
    return {{"LD_PRELOAD", CASEMENT_FAULTS},
            {"FAULT_MARK", markOf(box)},
            {"FAULT_STEP", toQString(step)},
            {"FAULT_ERROR", toQString(error)},
            {"FAULT_ONCE", once ? "1" : "0"}};
}

bool metFault(const Sandbox& box)
{
    return QFileInfo::exists(markOf(box));
}

} // namespace casement::test
