#pragma once

#include "core/base/result.h"

#include <functional>

namespace casement {

/// A library's error, as one about the file.
Status asDamage(const Status& status);

/// The same for the ORC and Parquet libraries, which throw.
Status catchingDamage(const std::function<Status()>& work);

} // namespace casement
