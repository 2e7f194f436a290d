#include "core/formats/typedfile.h"

namespace casement {

Status misfit(const QString& column)
{
    return Status::TypeError(column.toStdString());
}

std::optional<QString> misfitColumn(const Status& status)
{
    return status.IsTypeError() ? std::optional(messageOf(status)) : std::nullopt;
}

} // namespace casement
