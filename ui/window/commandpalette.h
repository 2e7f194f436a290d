#pragma once

#include <QAction>

namespace casement::ui {

/// Finds a command by any words of its name, and runs it.
void openCommandPalette(const QList<QAction*>& commands, QWidget* parent);

} // namespace casement::ui
