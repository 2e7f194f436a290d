#pragma once

#include <QByteArray>
#include <QMap>

#include <functional>

namespace casement::test {

/// Each gives any bytes to one of our parsers. A refusal is fine. A crash, a hang or a broken promise is not.
const QMap<QString, std::function<void(const QByteArray&)>>& fuzzTargets();

} // namespace casement::test
