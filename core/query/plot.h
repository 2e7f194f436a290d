#pragma once

#include "core/query/aggregate.h"

namespace casement {

enum class PlotKind { Histogram, Bars, Line, Scatter };

struct PlotRequest {
    PlotKind kind = PlotKind::Histogram;
    QString x;
    /// What bars and lines show. A scatter plot uses only its column.
    Aggregate y;
};

/// All that is needed to paint a chart, whatever the number of rows. Numbers are in their columns' stored
/// units.
struct Plot {
    static constexpr int densityCells = 160;

    PlotKind kind = PlotKind::Histogram;
    Column x;
    Column y;
    /// Bars have a value of x for each height. A histogram has one more, for its edges.
    std::vector<Value> xs;
    /// NaN where there is none.
    std::vector<double> ys;
    /// For a scatter plot of many rows, instead of points: counts in a square grid, bottom row first, whose
    /// two corners are xs and ys.
    std::vector<int64_t> density;
    /// What the chart leaves out or combines.
    QString note;
};

Result<Plot> makePlot(const View& view, const PlotRequest& request, Progress& progress);

} // namespace casement
