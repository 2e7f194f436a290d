#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>

namespace casement::ui {

/// Unknown follows the system.
void applyTheme(Qt::ColorScheme scheme);
Qt::ColorScheme chosenScheme();

/// `share` of `over`, and the rest of `under`.
QColor blend(const QColor& under, const QColor& over, float share);

inline QColor dimText(const QPalette& palette)
{
    return palette.placeholderText().color();
}

inline QColor hairline(const QPalette& palette)
{
    return blend(palette.base().color(), palette.text().color(), 0.11F);
}

inline QColor tint(const QPalette& palette, float share = 0.16F)
{
    return blend(palette.base().color(), palette.accent().color(), share);
}

/// Only for problems.
QColor amber(const QPalette& palette);

QFont tabularFont(QFont font);
QFont smallFont(QFont font);
QFont codeFont();

} // namespace casement::ui
