#include "tests/support/commandline.h"

#include <QProcess>

namespace casement::test {

Finished runCli(const Sandbox& box, const QStringList& arguments, const QString& input)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("CASEMENT_HOME", box.home());
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(box.path());
    process.start(CASEMENT_CLI, arguments);
    process.write(input.toUtf8());
    process.closeWriteChannel();
    const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace casement::test
