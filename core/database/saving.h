#pragma once

#include "core/database/servertable.h"

namespace casement::db {

/// Whole or not at all. `old` is the name of the table that it replaces, if any.
Status saveTable(const DatabasePtr& database, const QString& name, const QString& old, const Table& table,
                 Progress& progress);

} // namespace casement::db
