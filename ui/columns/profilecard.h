#pragma once

#include "core/query/profile.h"

#include <QFont>
#include <QPalette>
#include <QRect>

class QPainter;

namespace casement::ui {

/// What an opened column shows: a histogram or the top values, and statistics.
class ProfileCard {
public:
    /// Both must outlive it.
    ProfileCard(const Column& column, const Profile& profile, const QFont& font);

    int height() const;
    /// `from` and `to` are where the pointer is, or was dragged between.
    void paint(QPainter& painter, const QRect& area, const QPalette& palette, QPoint from, QPoint to) const;
    void paintSparkline(QPainter& painter, const QRect& area, const QColor& color) const;

    /// What a click or a drag asks for, or nothing.
    QString conditionAt(const QRect& area, QPoint from, QPoint to) const;

private:
    struct Line {
        QString name;
        QString value;
        QString condition;
        /// Of the bar behind it.
        double share = 0;
    };

    bool hasHistogram() const { return !m_profile.histogram.counts.empty(); }
    std::vector<Line> lines() const;
    QRect chartIn(const QRect& area) const;
    QRect lineIn(const QRect& area, size_t line) const;
    /// The first and last, or nothing if `from` is not on the chart.
    std::optional<std::pair<int, int>> binsAt(const QRect& area, QPoint from, QPoint to) const;

    const Column& m_column;
    const Profile& m_profile;
    QFont m_font;
    int m_lineHeight;
};

} // namespace casement::ui
