#pragma once

#include <QWidget>

namespace casement::ui {

/// Shows the pages of docs/, which are built into the program.
void openManual(QWidget* parent);

} // namespace casement::ui
