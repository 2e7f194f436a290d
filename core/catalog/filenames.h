#pragma once

#include <QString>

namespace casement {

/// Whether the name ends like a file that can be loaded.
bool looksLoadable(const QString& fileName);

/// "march" for march.csv.gz.
QString tableNameFor(const QString& path);

} // namespace casement
