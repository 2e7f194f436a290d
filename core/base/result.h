#pragma once

#include "core/base/phrase.h"

#include <arrow/result.h>

namespace casement {

// Errors are values. Their messages are whole sentences for the user.
using arrow::Result;
using arrow::Status;

template <typename... Arguments>
Status refuse(const char* text, const Arguments&... arguments)
{
    return Status::Invalid(phrase(text, arguments...).toStdString());
}

inline QString messageOf(const Status& status)
{
    return toQString(status.message());
}

/// Puts "place: " in front of an error's message.
inline Status within(const QString& place, const Status& status)
{
    if (status.ok() || status.IsCancelled() || place.isEmpty())
        return status;
    return status.WithMessage(place.toStdString(), ": ", status.message());
}

} // namespace casement
