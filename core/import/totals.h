#pragma once

#include "core/import/report.h"

namespace casement {

/// What follows the word "Total", or one like it, if the text starts with that.
std::optional<QString> afterTotalLabel(std::string_view text);

/// Lists as a problem a last row that is labelled as a total. It stays, as only its reader knows if it is
/// data.
void noteTotalRow(const Import& import);

} // namespace casement
