#include "core/query/plot.h"

#include "core/query/profile.h"
#include "core/table/chunkbuilder.h"
#include "core/table/reshape.h"

#include <cmath>
#include <numeric>

namespace casement {
namespace {

QString missingNote(int64_t rows)
{
    return rows == 0 ? QString()
                     : phrase("Leaves out %1 with a missing value.", counted(rows, "%1 row", "%1 rows"));
}

Status needAxis(const Column& column)
{
    return holdsBytes(column.type)
               ? refuse("%1 is text. Choose numbers, dates or times, or a bar chart.", column.name)
               : Status::OK();
}

Status makeHistogram(const View& view, int x, Plot& plot, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const Profile profile, profileColumn(view, x, {0, 50}, progress));
    plot.y = {"count", ColumnType::Int64};
    plot.xs = profile.histogram.edges;
    plot.ys.assign(profile.histogram.counts.begin(), profile.histogram.counts.end());
    plot.note = missingNote(profile.missing);
    return Status::OK();
}

Status makeBars(const View& view, int x, const Aggregate& y, Plot& plot, Progress& progress)
{
    constexpr size_t mostBars = 30;
    ARROW_ASSIGN_OR_RAISE(const Groups groups, Groups::of(view, {&x, 1}, progress));
    ARROW_ASSIGN_OR_RAISE(const Aggregated heights, aggregate(view, groups, y, progress));
    std::vector<size_t> order(groups.count());
    std::iota(order.begin(), order.end(), 0);
    const size_t shown = std::min(mostBars, order.size());
    if (holdsBytes(plot.x.type) || shown < order.size()) {
        std::ranges::partial_sort(order, order.begin() + static_cast<ptrdiff_t>(shown),
                                  [&](size_t a, size_t b) {
                                      return std::tie(heights.values[b], a) < std::tie(heights.values[a], b);
                                  });
    }
    plot.y = heights.column;
    for (const size_t group : std::span(order).first(shown)) {
        plot.xs.push_back(groups.value(group));
        plot.ys.push_back(toReal(heights.values[group]));
    }
    if (shown < order.size())
        plot.note = phrase("The %1 highest of %2.", shown, grouped(std::ssize(order)));
    return Status::OK();
}

/// Each value replaced by the edge at or below it.
Result<TablePtr> snapToEdges(const Table& cells, const std::vector<Value>& edges, Progress& progress)
{
    const ColumnType type = cells.column(0).type;
    const auto snap = [&](size_t, Batch& batch) {
        std::vector<Value> values(batch.rows);
        forEachNumber(*batch.chunks[0], type, [&](int64_t row, auto value) {
            values[row] = *(std::upper_bound(edges.begin() + 1, edges.end(), Value(value)) - 1);
        });
        return makeChunk(type, values).Value(batch.chunks.data());
    };
    return editBatches(cells, cells.columns(), snap, progress);
}

Status makeLine(const View& view, int x, const Aggregate& y, Plot& plot, Progress& progress)
{
    constexpr int mostPoints = 500;
    ARROW_ASSIGN_OR_RAISE(const Profile profile, profileColumn(view, x, {0, mostPoints}, progress));
    ARROW_ASSIGN_OR_RAISE(TablePtr cells, view.toTable({&x, 1}, progress));
    plot.note = missingNote(profile.missing);
    if (profile.distinct > mostPoints) {
        ARROW_ASSIGN_OR_RAISE(cells, snapToEdges(*cells, profile.histogram.edges, progress));
        plot.note = phrase("Each point stands for one of %1 steps of %2. %3", profile.histogram.counts.size(),
                           plot.x.name, plot.note);
    }
    ARROW_ASSIGN_OR_RAISE(const Groups groups, Groups::of(cells, progress));
    ARROW_ASSIGN_OR_RAISE(const Aggregated heights, aggregate(view, groups, y, progress));
    plot.y = heights.column;
    for (size_t group = 0; group < groups.count(); ++group) {
        if (const Value value = groups.value(group); std::isfinite(toReal(value))) {
            plot.xs.push_back(value);
            plot.ys.push_back(toReal(heights.values[group]));
        }
    }
    return Status::OK();
}

Status forEachPoint(const Table& cells, const std::function<void(double, double)>& visit, Progress& progress)
{
    for (const BatchPtr& batch : cells.batches()) {
        ARROW_RETURN_NOT_OK(progress.check());
        std::vector<double> xs(batch->rows, NAN);
        forEachNumber(*batch->chunks[0], cells.column(0).type,
                      [&](int64_t row, auto x) { xs[row] = static_cast<double>(x); });
        forEachNumber(*batch->chunks[1], cells.column(1).type, [&](int64_t row, auto y) {
            if (std::isfinite(xs[row]) && std::isfinite(static_cast<double>(y)))
                visit(xs[row], static_cast<double>(y));
        });
    }
    return Status::OK();
}

Status makeScatter(const View& view, int x, const QString& yName, Plot& plot, Progress& progress)
{
    constexpr int64_t mostPoints = 20'000;
    ARROW_ASSIGN_OR_RAISE(const int y, view.table()->findColumn(yName));
    plot.y = view.table()->column(y);
    ARROW_RETURN_NOT_OK(needAxis(plot.y));
    ARROW_ASSIGN_OR_RAISE(const TablePtr cells, view.toTable(std::array{x, y}, progress));
    int64_t points = 0;
    std::array<double, 2> low{INFINITY, INFINITY};
    std::array<double, 2> high{-INFINITY, -INFINITY};
    const auto collect = [&](double across, double up) {
        low = {std::min(low[0], across), std::min(low[1], up)};
        high = {std::max(high[0], across), std::max(high[1], up)};
        if (++points <= mostPoints) {
            plot.xs.emplace_back(across);
            plot.ys.push_back(up);
        }
    };
    ARROW_RETURN_NOT_OK(forEachPoint(*cells, collect, progress));
    plot.note = missingNote(view.rowCount() - points);
    if (points <= mostPoints)
        return Status::OK();

    plot.note = phrase("Stronger colour is more of the %1 points. %2", grouped(points), plot.note);
    plot.xs = {low[0], high[0]};
    plot.ys = {low[1], high[1]};
    plot.density.resize(Plot::densityCells * Plot::densityCells);
    const auto cellOf = [&](double value, size_t axis) {
        const double share = (value / 2 - low[axis] / 2) / (high[axis] / 2 - low[axis] / 2);
        return share < 1 ? static_cast<int>(share * Plot::densityCells) : Plot::densityCells - 1;
    };
    return forEachPoint(
        *cells,
        [&](double across, double up) {
            ++plot.density[cellOf(up, 1) * Plot::densityCells + cellOf(across, 0)];
        },
        progress);
}

} // namespace

Result<Plot> makePlot(const View& view, const PlotRequest& request, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const int x, view.table()->findColumn(request.x));
    Plot plot{request.kind, view.table()->column(x)};
    if (request.kind != PlotKind::Bars)
        ARROW_RETURN_NOT_OK(needAxis(plot.x));
    switch (request.kind) {
    case PlotKind::Histogram: ARROW_RETURN_NOT_OK(makeHistogram(view, x, plot, progress)); break;
    case PlotKind::Bars: ARROW_RETURN_NOT_OK(makeBars(view, x, request.y, plot, progress)); break;
    case PlotKind::Line: ARROW_RETURN_NOT_OK(makeLine(view, x, request.y, plot, progress)); break;
    case PlotKind::Scatter:
        ARROW_RETURN_NOT_OK(makeScatter(view, x, request.y.column, plot, progress));
        break;
    }
    return plot;
}

} // namespace casement
