#pragma once

#include "ui/session/session.h"

namespace casement::ui {

/// Makes a table from the clipboard's text, or from text that is typed.
void openPasteDialog(Session& session, QWidget* parent);

} // namespace casement::ui
