#include "ui/charts/chartpainter.h"

#include "core/query/edges.h"
#include "core/query/profile.h"
#include "core/source/sink.h"
#include "ui/theme/theme.h"
#include "ui/widgets/brieftext.h"

#include <QBuffer>
#include <QPainter>
#include <QPainterPath>
#include <QSvgGenerator>

#include <arrow/io/interfaces.h>

#include <cmath>

namespace casement::ui {
namespace {

/// Round values from one end to the other.
struct Axis {
    Column column;
    std::vector<Value> ticks;

    static Axis over(const Column& column, std::vector<double> values, int count)
    {
        std::erase_if(values, [](double value) { return !std::isfinite(value); });
        const auto [least, greatest] =
            values.empty() ? std::ranges::minmax_result<double>{0, 1} : std::ranges::minmax(values);
        return {column, roundEdges(least, greatest, column.type, count)};
    }

    /// From 0 to 1.
    double share(double value) const
    {
        return (value - toReal(ticks.front())) / (toReal(ticks.back()) - toReal(ticks.front()));
    }
    QString text(const Value& tick) const
    {
        return column.type == ColumnType::Int64 && std::abs(toReal(tick)) >= 1e4 ? roundedText(tick)
                                                                                 : tickText(tick, column);
    }
};

class ChartPainter {
public:
    ChartPainter(QPainter& painter, const Plot& plot, const QPalette& palette)
        : m_painter(painter), m_plot(plot), m_palette(palette), m_line(painter.fontMetrics().height())
    {
    }

    void paint(const QRect& area)
    {
        std::vector<double> heights = m_plot.ys;
        if (m_plot.kind == PlotKind::Histogram || m_plot.kind == PlotKind::Bars)
            heights.push_back(0);
        m_y = Axis::over(m_plot.y, heights, std::max(2, area.height() / 70));
        int labelWidth = 0;
        for (const Value& tick : m_y.ticks)
            labelWidth = std::max(labelWidth, m_painter.fontMetrics().horizontalAdvance(m_y.text(tick)));
        m_frame = area.adjusted(labelWidth + 20, 2 * m_line + 8, -44, -3 * m_line - 4);
        paintTitles(area);
        paintYAxis();
        if (m_plot.kind == PlotKind::Bars) {
            paintBars();
            return;
        }
        std::vector<double> xs;
        std::ranges::transform(m_plot.xs, std::back_inserter(xs), toReal);
        m_x = m_plot.kind == PlotKind::Histogram ? Axis{m_plot.x, m_plot.xs}
                                                 : Axis::over(m_plot.x, xs, std::max(2, area.width() / 90));
        paintXAxis();
        if (m_plot.kind == PlotKind::Histogram)
            paintHistogram(xs);
        else if (m_plot.density.empty())
            paintPoints(xs);
        else
            paintDensity(xs);
    }

private:
    double xAt(double value) const { return m_frame.left() + m_x.share(value) * m_frame.width(); }
    double yAt(double value) const { return m_frame.bottom() - m_y.share(value) * m_frame.height(); }

    void label(const QRectF& rect, int alignment, const QString& text)
    {
        m_painter.drawText(
            rect, alignment | Qt::TextSingleLine,
            m_painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(rect.width())));
    }

    void paintTitles(const QRect& area)
    {
        const auto title = [](const Column& column) {
            return excerpt(column.label.isEmpty() ? column.name : column.label, 200);
        };
        m_painter.setPen(m_palette.text().color());
        label(area.adjusted(10, 8, -10, 0), Qt::AlignTop | Qt::AlignLeft, title(m_plot.y));
        label(QRectF(m_frame.left(), area.top(), m_frame.width(), area.height() - 8),
              Qt::AlignBottom | Qt::AlignHCenter, title(m_plot.x));
        m_painter.setPen(dimText(m_palette));
        label(area.adjusted(area.width() / 3, 8, -10, 0), Qt::AlignTop | Qt::AlignRight, m_plot.note);
    }

    void paintYAxis()
    {
        for (const Value& tick : m_y.ticks) {
            const double y = std::round(yAt(toReal(tick)));
            m_painter.fillRect(QRectF(m_frame.left(), y, m_frame.width(), 1), hairline(m_palette));
            label(QRectF(0, y - m_line, m_frame.left() - 8, 2 * m_line), Qt::AlignRight | Qt::AlignVCenter,
                  m_y.text(tick));
        }
    }

    void paintXAxis()
    {
        int widest = 0;
        for (const Value& tick : m_x.ticks)
            widest = std::max(widest, m_painter.fontMetrics().horizontalAdvance(m_x.text(tick)) + 16);
        const auto stride = static_cast<size_t>(
            std::ceil(widest * static_cast<double>(m_x.ticks.size()) / std::max(1.0, m_frame.width())));
        for (size_t index = 0; index < m_x.ticks.size(); index += stride) {
            const double x = std::round(xAt(toReal(m_x.ticks[index])));
            m_painter.fillRect(QRectF(x, m_frame.bottom(), 1, 5), dimText(m_palette));
            label(QRectF(x - widest, m_frame.bottom() + 6, 2 * widest, m_line), Qt::AlignHCenter,
                  m_x.text(m_x.ticks[index]));
        }
    }

    void paintBar(double left, double right, double height)
    {
        if (std::isfinite(height) && height != 0)
            m_painter.fillRect(
                QRectF(QPointF(std::round(left), yAt(height)), QPointF(std::round(right), yAt(0)))
                    .normalized(),
                tint(m_palette, 0.85F));
    }

    void paintHistogram(const std::vector<double>& edges)
    {
        for (size_t bin = 0; bin < m_plot.ys.size(); ++bin)
            paintBar(xAt(edges[bin]) + 1, xAt(edges[bin + 1]), m_plot.ys[bin]);
    }

    void paintBars()
    {
        const double step = m_frame.width() / static_cast<double>(m_plot.ys.size());
        const int stride = static_cast<int>(std::ceil(3 * m_line / std::max(1.0, step)));
        for (int bar = 0; bar < std::ssize(m_plot.ys); ++bar) {
            const double left = m_frame.left() + bar * step;
            paintBar(left + step * 0.12, left + step * 0.88, m_plot.ys[bar]);
            if (bar % stride == 0)
                label(QRectF(left - step * (stride - 1) / 2, m_frame.bottom() + 6, step * stride - 2, m_line),
                      Qt::AlignHCenter, briefText(m_plot.xs[bar], m_plot.x));
        }
    }

    void paintPoints(const std::vector<double>& xs)
    {
        const bool joined = m_plot.kind == PlotKind::Line;
        QColor dot = m_palette.accent().color();
        dot.setAlphaF(joined ? 1 : 0.5F);
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(dot);
        QPolygonF line;
        for (size_t index = 0; index < xs.size(); ++index) {
            if (std::isfinite(xs[index]) && std::isfinite(m_plot.ys[index]))
                line.append({xAt(xs[index]), yAt(m_plot.ys[index])});
        }
        for (const QPointF& point : joined&& line.size() > 60 ? QPolygonF() : line)
            m_painter.drawEllipse(point, 2.5, 2.5);
        m_painter.setPen(QPen(dot, 1.5, Qt::SolidLine, Qt::RoundCap));
        for (qsizetype index = 1; joined && index < line.size(); ++index)
            m_painter.drawLine(line[index - 1], line[index]);
    }

    void paintDensity(const std::vector<double>& xs)
    {
        constexpr int cells = Plot::densityCells;
        QImage image(cells, cells, QImage::Format_ARGB32);
        const double densest = std::log1p(static_cast<double>(std::ranges::max(m_plot.density)));
        for (int cell = 0; cell < cells * cells; ++cell) {
            QColor color = m_palette.accent().color();
            const auto count = static_cast<double>(m_plot.density[cell]);
            color.setAlphaF(count == 0 ? 0 : static_cast<float>(0.15 + 0.85 * std::log1p(count) / densest));
            image.setPixelColor(cell % cells, cells - 1 - cell / cells, color);
        }
        m_painter.drawImage(
            QRectF(QPointF(xAt(xs[0]), yAt(m_plot.ys[1])), QPointF(xAt(xs[1]), yAt(m_plot.ys[0])))
                .adjusted(-1, -1, 1, 1),
            image);
    }

    QPainter& m_painter;
    const Plot& m_plot;
    const QPalette& m_palette;
    int m_line;
    QRectF m_frame;
    Axis m_x;
    Axis m_y;
};

} // namespace

void paintChart(QPainter& painter, const QRect& area, const Plot& plot, const QPalette& palette)
{
    painter.fillRect(area, palette.base());
    painter.setPen(dimText(palette));
    if (plot.ys.empty())
        painter.drawText(area, Qt::AlignCenter, phrase("There are no values to chart."));
    else
        ChartPainter(painter, plot, palette).paint(area);
}

Status saveChart(const Plot& plot, const QString& path, const QSize& size, const QPalette& palette,
                 const QFont& font)
{
    const auto paintOn = [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.setFont(font);
        paintChart(painter, QRect({}, size), plot, palette);
    };
    QBuffer bytes;
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator drawing;
        drawing.setOutputDevice(&bytes);
        drawing.setResolution(96);
        drawing.setSize(size);
        drawing.setViewBox(QRect({}, size));
        paintOn(drawing);
    } else {
        QImage image(size * 2, QImage::Format_RGB32);
        image.setDevicePixelRatio(2);
        paintOn(image);
        image.save(&bytes, "PNG");
    }
    return writeFile(path, [&](auto& out) { return out.Write(bytes.data().data(), bytes.size()); });
}

} // namespace casement::ui
