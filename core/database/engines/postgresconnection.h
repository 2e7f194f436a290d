#pragma once

#include "core/database/connection.h"
#include "core/source/remote/datasource.h"

namespace casement::db {

/// `server` names it in messages.
Result<ConnectionPtr> connectToPostgres(const DataSource& source, const QString& server, Progress& progress);

} // namespace casement::db
