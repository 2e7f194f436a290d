#pragma once

#include "ui/viewer/document.h"

namespace casement::ui {

void openComputeDialog(Document& document, QWidget* parent);

} // namespace casement::ui
