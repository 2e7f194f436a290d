#pragma once

#include "core/import/report.h"

namespace casement {

/// Lists as a problem a last row that is labelled as a total. It stays, as only its reader knows if it is
/// data.
void noteTotalRow(const Import& import);

} // namespace casement
