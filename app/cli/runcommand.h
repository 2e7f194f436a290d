#pragma once

#include <QString>

namespace casement::cli {

struct RunCommand {
    /// A file, or - for standard input.
    QString script;
    bool json = false;

    int run() const;
};

} // namespace casement::cli
