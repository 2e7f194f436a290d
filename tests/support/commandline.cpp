#include "tests/support/commandline.h"

namespace casement::test {

std::unique_ptr<QProcess> startCli(const Sandbox& box, const QStringList& arguments, const QString& input,
                                   const Variables& variables)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("CASEMENT_HOME", box.home());
    for (const auto& [name, value] : variables.asKeyValueRange())
        environment.insert(name, value);
    auto process = std::make_unique<QProcess>();
    process->setProcessEnvironment(environment);
    process->setWorkingDirectory(box.path());
    process->start(CASEMENT_CLI, arguments);
    process->write(input.toUtf8());
    process->closeWriteChannel();
    process->waitForBytesWritten();
    return process;
}

Finished runCli(const Sandbox& box, const QStringList& arguments, const QString& input,
                const Variables& variables)
{
    const auto process = startCli(box, arguments, input, variables);
    const bool ended = process->waitForFinished(-1) && process->exitStatus() == QProcess::NormalExit;
    return {ended ? process->exitCode() : -1, process->readAllStandardOutput(),
            process->readAllStandardError()};
}

} // namespace casement::test
