#pragma once

#include "ui/viewer/document.h"

namespace casement::ui {

/// Saves to any caslib, also one that no file dialog reaches.
void openSaveDialog(Document& document, const Caslib& proposed, QWidget* parent);

} // namespace casement::ui
