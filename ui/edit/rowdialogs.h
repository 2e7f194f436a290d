#pragma once

#include "ui/viewer/document.h"

namespace casement::ui {

// These start from the document's filter, and show the rows that they would change.
void openUpdateDialog(Document& document, const Column& column, QWidget* parent);
void openDeleteDialog(Document& document, QWidget* parent);

} // namespace casement::ui
