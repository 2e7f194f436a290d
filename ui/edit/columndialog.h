#pragma once

#include "ui/viewer/document.h"

namespace casement::ui {

/// Name, label, type and format.
void openColumnDialog(Document& document, const Column& column, QWidget* parent);

} // namespace casement::ui
