#pragma once

#include "ui/session/session.h"

class QWidget;

namespace casement::ui {

void openSettingsDialog(const Session& session, QWidget* parent);

} // namespace casement::ui
