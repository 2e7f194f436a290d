#pragma once

#include "tests/support/sandbox.h"

#include <QRandomGenerator>

namespace casement::test {

/// The values on which SQL and SAS are most likely to disagree, in the columns id, i, j (integers), x, y
/// (doubles), s, t (text), d, e (dates), tm, dt and at (an instant).
TablePtr awkwardTable(QRandomGenerator& random, int rows);
/// Over those columns.
QString randomWhere(QRandomGenerator& random, int depth = 2);

/// Puts a table into casuser.
void putTable(Sandbox& box, const QString& name, const TablePtr& table);

} // namespace casement::test
