#pragma once

#include <QStringList>

namespace casement::cli {

struct LoadCommand {
    /// Paths, and option=value pairs.
    QStringList words;
    QString where;
    QString out;
    bool json = false;

    int run() const;
};

} // namespace casement::cli
