#pragma once

#include <QStringList>

namespace casement::expr {

/// A condition on one column that every row passing a WHERE meets, and that is true either of all values from
/// some point up or of all from some point down. So rows whose least and greatest values fail it can be
/// skipped.
struct BoundTest {
    QString column;
    QString condition;
};

std::vector<BoundTest> boundTests(const QString& where);

} // namespace casement::expr
