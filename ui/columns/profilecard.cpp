#include "ui/columns/profilecard.h"

#include "core/expr/compose.h"
#include "ui/theme/theme.h"
#include "ui/widgets/brieftext.h"

#include <QPainter>

#include <cmath>

namespace casement::ui {
namespace {

constexpr int chartHeight = 64;

void paintBars(QPainter& painter, const QRectF& area, const std::vector<int64_t>& counts,
               const std::function<QColor(int)>& colorOf)
{
    if (counts.empty())
        return;
    const auto tallest = static_cast<double>(std::max<int64_t>(1, std::ranges::max(counts)));
    const double step = area.width() / static_cast<double>(counts.size());
    for (int bar = 0; bar < std::ssize(counts); ++bar) {
        const double height =
            counts[bar] == 0
                ? 0
                : std::max(1.0, std::round(area.height() * static_cast<double>(counts[bar]) / tallest));
        const double left = std::round(area.left() + bar * step);
        painter.fillRect(QRectF(left, area.bottom() - height,
                                std::max(1.0, std::round(area.left() + (bar + 1) * step) - left - 1), height),
                         colorOf(bar));
    }
}

} // namespace

ProfileCard::ProfileCard(const Column& column, const Profile& profile, const QFont& font)
    : m_column(column), m_profile(profile), m_font(tabularFont(smallFont(font))),
      m_lineHeight(QFontMetrics(m_font).height() + 5)
{
}

std::vector<ProfileCard::Line> ProfileCard::lines() const
{
    const Profile& profile = m_profile;
    std::vector<Line> lines;
    if (!hasHistogram() || profile.distinct <= std::ssize(profile.top)) {
        for (const auto& [value, count] : profile.top)
            lines.push_back({excerpt(displayText(value, m_column)), grouped(count),
                             expr::oneOf(m_column, {&value, 1}),
                             static_cast<double>(count) / static_cast<double>(profile.rows)});
    }
    lines.push_back({phrase("Distinct"), grouped(profile.distinct)});
    lines.push_back({phrase("Missing"), grouped(profile.missing),
                     profile.missing > 0 ? expr::oneOf(m_column, std::array{Value()}) : QString()});
    const QStringList quartileNames{phrase("Minimum"), phrase("25%"), phrase("Median"), phrase("75%"),
                                    phrase("Maximum")};
    for (size_t index = 0; index < profile.quartiles.size(); ++index) {
        const Value& value = profile.quartiles[index];
        lines.push_back({quartileNames[static_cast<qsizetype>(index)],
                         isNumeric(m_column.type) && m_column.format.isEmpty() ? roundedText(value, 12)
                                                                               : briefText(value, m_column)});
    }
    if (const Moments& moments = profile.moments; isNumeric(m_column.type) && moments.count > 0) {
        lines.push_back({phrase("Mean"), roundedText(realValue(moments.mean()))});
        lines.push_back({phrase("Std. deviation"), roundedText(realValue(std::sqrt(moments.variance())))});
        lines.push_back({phrase("Sum"), roundedText(moments.total(), 12)});
    }
    return lines;
}

QRect ProfileCard::chartIn(const QRect& area) const
{
    return {area.left(), area.top() + 4, area.width(), hasHistogram() ? chartHeight : 0};
}

QRect ProfileCard::lineIn(const QRect& area, size_t line) const
{
    const int top = area.top() + 4 + (hasHistogram() ? chartHeight + m_lineHeight + 2 : 0);
    return {area.left(), top + static_cast<int>(line) * m_lineHeight, area.width(), m_lineHeight};
}

int ProfileCard::height() const
{
    return lineIn({}, lines().size()).top() + 8;
}

std::optional<std::pair<int, int>> ProfileCard::binsAt(const QRect& area, QPoint from, QPoint to) const
{
    const QRect chart = chartIn(area);
    if (!hasHistogram() || !chart.contains(from))
        return std::nullopt;
    const int bins = static_cast<int>(m_profile.histogram.counts.size());
    const auto binAt = [&](QPoint point) {
        return std::clamp((point.x() - chart.left()) * bins / chart.width(), 0, bins - 1);
    };
    return std::pair{std::min(binAt(from), binAt(to)), std::max(binAt(from), binAt(to))};
}

QString ProfileCard::conditionAt(const QRect& area, QPoint from, QPoint to) const
{
    if (const auto bins = binsAt(area, from, to))
        return expr::inRange(m_column, m_profile.histogram.edges[bins->first],
                             m_profile.histogram.edges[bins->second + 1], false);
    const std::vector<Line> all = lines();
    for (size_t line = 0; line < all.size(); ++line) {
        if (lineIn(area, line).contains(from) && lineIn(area, line).contains(to))
            return all[line].condition;
    }
    return {};
}

void ProfileCard::paint(QPainter& painter, const QRect& area, const QPalette& palette, QPoint from,
                        QPoint to) const
{
    painter.setFont(m_font);
    if (hasHistogram()) {
        const auto& [edges, counts] = m_profile.histogram;
        const auto chosen = binsAt(area, from, to);
        const auto [first, last] = chosen.value_or(std::pair{0, static_cast<int>(counts.size()) - 1});
        const QRect chart = chartIn(area);
        paintBars(painter, chart, counts, [&](int bin) {
            return tint(palette, bin < first || bin > last ? 0.3F : chosen ? 1 : 0.75F);
        });
        painter.fillRect(chart.left(), chart.bottom() + 1, chart.width(), 1, palette.mid());
        const QRect axis(chart.left(), chart.bottom() + 2, chart.width(), m_lineHeight);
        const auto edge = [&](int index) { return tickText(edges[index], m_column); };
        painter.setPen(dimText(palette));
        painter.drawText(axis, Qt::AlignLeft | Qt::AlignVCenter, edge(first));
        painter.drawText(axis, Qt::AlignRight | Qt::AlignVCenter, edge(last + 1));
    }
    const std::vector<Line> all = lines();
    for (size_t index = 0; index < all.size(); ++index) {
        const Line& line = all[index];
        const QRect rect = lineIn(area, index);
        if (!line.condition.isEmpty() && rect.contains(to))
            painter.fillRect(rect, tint(palette, 0.1F));
        painter.fillRect(QRectF(rect.left(), rect.top() + 1, rect.width() * line.share, rect.height() - 2),
                         tint(palette, 0.3F));
        const QRect text = rect.adjusted(3, 0, -3, 0);
        painter.setPen(palette.text().color());
        painter.drawText(text, Qt::AlignRight | Qt::AlignVCenter, line.value);
        painter.setPen(line.share > 0 ? palette.text().color() : dimText(palette));
        const QFontMetrics metrics(m_font);
        painter.drawText(text, Qt::AlignLeft | Qt::AlignVCenter,
                         metrics.elidedText(line.name, Qt::ElideRight,
                                            text.width() - metrics.horizontalAdvance(line.value) - 8));
    }
}

void ProfileCard::paintSparkline(QPainter& painter, const QRect& area, const QColor& color) const
{
    std::vector<int64_t> counts = m_profile.histogram.counts;
    if (counts.empty() && m_profile.distinct > 4 * std::ssize(m_profile.top)) {
        painter.setFont(m_font);
        painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, grouped(m_profile.distinct));
        return;
    }
    if (counts.empty()) {
        std::ranges::transform(m_profile.top, std::back_inserter(counts), &Frequency::count);
        counts.resize(ProfileDetail().topValues);
    }
    paintBars(painter, area, counts, [&](int) { return color; });
}

} // namespace casement::ui
