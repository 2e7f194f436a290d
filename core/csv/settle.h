#pragma once

#include "core/csv/draft.h"

namespace casement::csv {

/// Gives each column of the draft its type, and each member's share of it a convention. Returns the locale
/// and the date order that the cells showed, as options.
Result<QVariantMap> settle(Draft& draft);

} // namespace casement::csv
