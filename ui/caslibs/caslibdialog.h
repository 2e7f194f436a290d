#pragma once

#include "ui/session/session.h"

namespace casement::ui {

/// Edits `old`, or else adds a caslib.
void openCaslibDialog(Session& session, const std::optional<Caslib>& old, QWidget* parent);

} // namespace casement::ui
