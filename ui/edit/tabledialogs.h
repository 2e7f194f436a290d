#pragma once

#include "ui/viewer/document.h"

namespace casement::ui {

void openRenameDialog(Document& document, QWidget* parent);
/// Starts from the rows and columns on screen.
void openCopyDialog(Document& document, QWidget* parent);
void openEmptyCopyDialog(Document& document, QWidget* parent);

} // namespace casement::ui
