#pragma once

#include "tests/support/sandbox.h"

namespace casement::test {

struct Finished {
    int exitCode = 0;
    QString out;
    QString errors;
};

/// Runs casement-cli in the sandbox's folder, with its home.
Finished runCli(const Sandbox& box, const QStringList& arguments, const QString& input = {});

} // namespace casement::test
