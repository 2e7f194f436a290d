#pragma once

#include "core/table/column.h"

#include <QIcon>

namespace casement::ui {

enum class Ink { Plain, Accent, Amber };

/// A file of resources/icons, drawn in the palette's colours at any size.
QIcon icon(const QString& name, Ink ink = Ink::Plain);
QIcon typeIcon(ColumnType type);

} // namespace casement::ui
