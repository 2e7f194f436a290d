#pragma once

class QWidget;

namespace casement::ui {

void openAboutDialog(QWidget* parent);

} // namespace casement::ui
