#include "core/formats/arrow/damage.h"

#include "core/source/stream.h"

namespace casement {

Status asDamage(const Status& status)
{
    if (status.IsNotImplemented())
        return refuse("It uses a feature that is not read: %1", messageOf(status).section(u'\n', 0, 0));
    return status.ok() || status.IsCancelled() ? status : damaged(messageOf(status).section(u'\n', 0, 0));
}

Status catchingDamage(const std::function<Status()>& work)
{
    try {
        return work();
    } catch (const std::exception& error) {
        return asDamage(Status::IOError(error.what()));
    }
}

} // namespace casement
