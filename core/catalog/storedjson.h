#pragma once

#include "core/base/result.h"

#include <QJsonObject>

namespace casement {

// Everything that is kept for the next start is JSON with a format version.
constexpr int storedFormat = 1;

/// Empty if there is no such file.
Result<QByteArray> readStored(const QString& path);

/// Refuses what is damaged, or from a later version.
Result<QJsonObject> parseStored(const QByteArray& bytes);

/// Replaces the file in one step, and returns what it now holds.
Result<QByteArray> writeStored(const QString& path, QJsonObject object);

/// The same for a file that was not read first. One from a later version is left as it is.
Status replaceStored(const QString& path, const QJsonObject& object);

} // namespace casement
