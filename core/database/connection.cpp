#include "core/database/connection.h"

#include <QDeadlineTimer>

#include <thread>

namespace casement::db {

Status pause(std::chrono::milliseconds time, const Progress& progress)
{
    for (const QDeadlineTimer end(time); !end.hasExpired() && !progress.isCancelled();)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return progress.check();
}

} // namespace casement::db
