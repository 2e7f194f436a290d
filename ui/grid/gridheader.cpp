#include "ui/grid/gridheader.h"

#include "ui/grid/pagemodel.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace casement::ui {

GridHeader::GridHeader(Qt::Orientation orientation, QWidget* parent) : QHeaderView(orientation, parent)
{
    setSectionsClickable(true);
    setMinimumSectionSize(orientation == Qt::Horizontal ? 32 : 1);
    setSectionsMovable(orientation == Qt::Horizontal);
    if (orientation == Qt::Vertical) {
        setSectionResizeMode(Fixed);
        setHasImages(false);
    }
}

void GridHeader::setHasLabels(bool hasLabels)
{
    m_hasLabels = hasLabels;
    Q_EMIT geometriesChanged();
}

void GridHeader::setHasImages(bool hasImages)
{
    setDefaultSectionSize(
        std::max(hasImages ? Thumbnails::size.height() + 4 : 24, fontMetrics().height() + 6));
}

void GridHeader::setCurrent(int section)
{
    m_current = section;
    viewport()->update();
}

QSize GridHeader::sizeHint() const
{
    return {0, fontMetrics().height() * (1 + (m_hasLabels ? 1 : 0) + (m_hasTypes ? 1 : 0)) + 10};
}

void GridHeader::paintSection(QPainter* painter, const QRect& rect, int section) const
{
    const QColor ground = palette().window().color();
    painter->fillRect(rect, section == m_current ? blend(ground, palette().accent().color(), 0.1F) : ground);
    const QColor rule = palette().mid().color();
    painter->fillRect(rect.right(), rect.top(), 1, rect.height(), rule);
    const QRect area = rect.adjusted(cellMargin, 0, -cellMargin, 0);
    if (orientation() == Qt::Horizontal) {
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, rule);
        paintColumn(*painter, area.adjusted(0, 5, 0, 0), section);
        return;
    }
    painter->setFont(tabularFont(smallFont(font())));
    painter->setPen(dimText(palette()));
    painter->drawText(area, Qt::AlignRight | Qt::AlignVCenter,
                      model()->headerData(section, Qt::Vertical).toString());
}

void GridHeader::paintColumn(QPainter& painter, QRect area, int section) const
{
    const auto text = [&](int role) { return model()->headerData(section, Qt::Horizontal, role).toString(); };
    const int alignment = model()->headerData(section, Qt::Horizontal, Qt::TextAlignmentRole).toInt();
    const auto drawLine = [&](const QString& line, const QFont& font, const QColor& color) {
        painter.setFont(font);
        painter.setPen(color);
        painter.drawText(area, alignment | Qt::TextSingleLine,
                         QFontMetrics(font).elidedText(line, Qt::ElideRight, area.width()));
        area.translate(0, fontMetrics().height());
    };
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    drawLine(text(Qt::DisplayRole), bold, palette().text().color());
    if (m_hasLabels)
        drawLine(text(PageModel::LabelRole), smallFont(font()), palette().text().color());
    painter.setFont(bold);
    painter.setPen(palette().accent().color());
    painter.drawText(area.translated(0, -2), alignment == Qt::AlignLeft ? Qt::AlignRight : Qt::AlignLeft,
                     text(PageModel::SortRole));
    if (m_hasTypes)
        drawLine(text(PageModel::TypeRole) + (m_hasMenus ? " ▾" : ""), smallFont(font()),
                 m_hasMenus ? palette().accent().color() : dimText(palette()));
}

} // namespace casement::ui
