#pragma once

#include "core/base/result.h"
#include "core/query/plot.h"

#include <QPalette>
#include <QRect>

class QPainter;

namespace casement::ui {

void paintChart(QPainter& painter, const QRect& area, const Plot& plot, const QPalette& palette);

/// As SVG if the name ends so, and else as PNG.
Status saveChart(const Plot& plot, const QString& path, const QSize& size, const QPalette& palette,
                 const QFont& font);

} // namespace casement::ui
