#pragma once

#include "ui/session/session.h"

namespace casement::ui {

/// As a Record, a result of one row is shown from top to bottom.
enum class InfoShape { List, Record };

/// Runs an action, and shows its result in a window of its own.
void showInfo(Session& session, const Action& action, const QString& title, InfoShape shape, QWidget* parent);

} // namespace casement::ui
