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

} // namespace casement::test
