#pragma once

#include "tests/support/sandbox.h"

#include <QProcess>

namespace casement::test {

using Variables = QMap<QString, QString>;

/// Starts casement-cli in the sandbox's folder, with its home.
std::unique_ptr<QProcess> startCli(const Sandbox& box, const QStringList& arguments,
                                   const QString& input = {}, const Variables& variables = {});

struct Finished {
    /// -1 after a crash or a kill.
    int exitCode = 0;
    QString out;
    QString errors;
};

Finished runCli(const Sandbox& box, const QStringList& arguments, const QString& input = {},
                const Variables& variables = {});

Finished runProgram(const QString& program, const Sandbox& box, const QStringList& arguments,
                    const QString& input, const Variables& variables);

/// Data rows with the columns "error" and "once", for faultAt().
void addFaults();
/// Makes a program's calls that change files fail from the one numbered `step`. An error of 0 kills it.
Variables faultAt(const Sandbox& box, int step, int error, bool once);
bool metFault(const Sandbox& box);

} // namespace casement::test
