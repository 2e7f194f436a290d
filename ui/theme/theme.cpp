#include "ui/theme/theme.h"

#include <QApplication>
#include <QFontDatabase>

#include <QPainter>
#include <QProxyStyle>
#include <QStyleHints>
#include <QStyleOption>

namespace casement::ui {
namespace {

Qt::ColorScheme chosen = Qt::ColorScheme::Unknown;

QPalette paletteFor(bool dark)
{
    const QColor window = dark ? 0x24272c : 0xf4f5f7;
    const QColor base = dark ? 0x1b1d21 : 0xffffff;
    const QColor text = dark ? 0xe2e5e9 : 0x1f2328;
    const QColor accent = dark ? 0x5c9dff : 0x2563c9;
    QPalette palette(dark ? QColor(0x30343a) : QColor(0xfafbfc), window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, blend(window, text, 0.38F));
    }
    for (const auto role : {QPalette::Accent, QPalette::Highlight, QPalette::Link})
        palette.setColor(role, accent);
    for (const auto role : {QPalette::Base, QPalette::ToolTipBase, QPalette::HighlightedText})
        palette.setColor(role, base);
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::PlaceholderText, blend(base, text, 0.62F));
    palette.setColor(QPalette::Mid, blend(window, text, 0.18F));
    return palette;
}

/// Fusion, whose own tick boxes have no visible edge in dark colours.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        if (element != PE_IndicatorCheckBox && element != PE_IndicatorItemViewItemCheck) {
            QProxyStyle::drawPrimitive(element, option, painter, widget);
            return;
        }
        const QPalette& palette = option->palette;
        const bool ticked = option->state.testFlag(State_On);
        const QColor ink = !option->state.testFlag(State_Enabled) ? palette.mid().color()
                           : ticked                               ? palette.accent().color()
                                                                  : dimText(palette);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(option->rect.topLeft());
        painter->scale(option->rect.width() / 14.0, option->rect.height() / 14.0);
        painter->setPen(ink);
        painter->setBrush(ticked ? ink : palette.base());
        painter->drawRoundedRect(QRectF(0.5, 0.5, 13, 13), 2.5, 2.5);
        painter->setPen(QPen(palette.base(), 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->drawPolyline(QPolygonF{{3.4, 7.3}, {6, 9.8}, {10.6, 4.4}});
        painter->restore();
    }
};

const char* const styleSheet = R"(
    QToolBar { border: none; border-bottom: 1px solid palette(mid); padding: 3px; spacing: 2px; }
    QStatusBar { border-top: 1px solid palette(mid); }
    QStatusBar::item { border: none; }
    QMainWindow::separator, QSplitter::handle { background: palette(mid); width: 1px; height: 1px; }
    QTabBar::tab { border: none; border-bottom: 2px solid transparent; padding: 6px 10px; color: palette(placeholder-text); }
    QTabBar::tab:selected { border-bottom-color: palette(accent); color: palette(text); }
    QMenu { border: 1px solid palette(mid); }
    QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
    QLineEdit { border: 1px solid palette(mid); border-radius: 3px; padding: 2px 3px; background: palette(base); }
    QLineEdit:focus { border-color: palette(accent); }
    QLineEdit:disabled { background: palette(window); }
    QScrollBar { background: palette(base); }
    QScrollBar:vertical { width: 13px; }
    QScrollBar:horizontal { height: 13px; }
    QScrollBar::handle { background: palette(mid); border-radius: 3px; margin: 3px; }
    QScrollBar::handle:vertical { min-height: 28px; }
    QScrollBar::handle:horizontal { min-width: 28px; }
    QScrollBar::handle:hover { background: palette(placeholder-text); }
    QScrollBar::handle:disabled, QScrollBar::add-page, QScrollBar::sub-page { background: none; }
    QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
    QTreeView QHeaderView::section { background: palette(base); color: palette(placeholder-text); border: none; border-bottom: 1px solid palette(mid); padding: 3px 6px; }
    QTreeView::item, QListWidget::item { padding: 2px 0; }
    QToolButton[chip="true"] { border: 1px solid palette(accent); border-radius: 10px; padding: 1px 6px; background: palette(base); }
)";

void refreshTheme()
{
    const Qt::ColorScheme scheme =
        chosen == Qt::ColorScheme::Unknown ? QGuiApplication::styleHints()->colorScheme() : chosen;
    QApplication::setPalette(paletteFor(scheme == Qt::ColorScheme::Dark));
    // A style sheet reads the palette only when it is set.
    qApp->setStyleSheet(styleSheet);
}

} // namespace

void applyTheme(Qt::ColorScheme scheme)
{
    [[maybe_unused]] static const auto once = [] {
        QApplication::setStyle(new Style);
        return QObject::connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, qApp,
                                refreshTheme);
    }();
    chosen = scheme;
    refreshTheme();
}

Qt::ColorScheme chosenScheme()
{
    return chosen;
}

QColor blend(const QColor& under, const QColor& over, float share)
{
    return QColor::fromRgbF(std::lerp(under.redF(), over.redF(), share),
                            std::lerp(under.greenF(), over.greenF(), share),
                            std::lerp(under.blueF(), over.blueF(), share));
}

QColor amber(const QPalette& palette)
{
    return palette.base().color().lightness() < 128 ? 0xf0b13c : 0xb26a00;
}

QFont tabularFont(QFont font)
{
    font.setFeature("tnum", 1);
    return font;
}

QFont smallFont(QFont font)
{
    font.setPointSizeF(font.pointSizeF() * 0.88);
    return font;
}

QFont codeFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

} // namespace casement::ui
