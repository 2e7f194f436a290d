#pragma once

#include "core/source/remote/datasource.h"
#include "ui/widgets/widgets.h"

namespace casement::ui {

/// Asks for the source's secrets, and keeps them until the program quits.
void openSignInDialog(const DataSource& source, QWidget* parent, const Handler& done);

} // namespace casement::ui
