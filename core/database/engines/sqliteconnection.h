#pragma once

#include "core/database/database.h"

namespace casement::db {

Result<ConnectionPtr> connectToSqlite(const QString& file, Database::Access access, Progress& progress);

} // namespace casement::db
