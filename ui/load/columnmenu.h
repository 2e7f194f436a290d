#pragma once

#include "core/table/column.h"

#include <QPoint>

namespace casement::ui {

class OptionsForm;

/// The menu of a column in a preview, which edits the option `vars`.
void showColumnMenu(const Column& column, OptionsForm& options, const QPoint& point);

} // namespace casement::ui
