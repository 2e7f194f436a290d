#include "ui/grid/celldelegate.h"

#include "ui/grid/grid.h"
#include "ui/grid/gridheader.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace casement::ui {

CellDelegate::CellDelegate(Grid& grid) : QStyledItemDelegate(&grid), m_grid(grid) {}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const
{
    const QPalette& palette = option.palette;
    const QRect& rect = option.rect;
    const Cell cell = m_grid.cellAt(index.row(), index.column());
    if (m_grid.isSelected(cell))
        painter->fillRect(rect, tint(palette, 0.13F));
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, hairline(palette));
    painter->fillRect(rect.right(), rect.top(), 1, rect.height(),
                      cell.column + 1 == m_grid.pinnedCount() ? dimText(palette) : hairline(palette));

    QRect area = rect.adjusted(cellMargin, 0, -cellMargin, 0);
    if (const auto image = index.data(Qt::DecorationRole).value<QImage>(); !image.isNull()) {
        const QSize size =
            image.size().scaled(Thumbnails::size.boundedTo(area.size() - QSize(0, 3)).boundedTo(image.size()),
                                Qt::KeepAspectRatio);
        painter->setRenderHint(QPainter::SmoothPixmapTransform);
        painter->drawImage(QRect({area.left(), area.center().y() - size.height() / 2}, size), image);
        area.setLeft(area.left() + Thumbnails::size.width() + cellMargin);
    }
    const QString text = index.data().toString();
    const QFontMetrics& metrics = option.fontMetrics;
    if (const QString padding = index.data(PageModel::PaddingRole).toString(); !padding.isEmpty())
        area.setRight(area.right() - std::clamp(area.width() - metrics.horizontalAdvance(text) - 1, 0,
                                                metrics.horizontalAdvance(padding)));
    painter->setFont(option.font);
    painter->setPen(index.data(PageModel::MissingRole).toBool() ? dimText(palette) : palette.text().color());
    painter->drawText(area, index.data(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
                      metrics.elidedText(text, Qt::ElideRight, area.width()));

    if (cell == m_grid.currentCell() && m_grid.hasFocus()) {
        painter->setPen(QPen(palette.accent(), 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter->drawRect(rect.adjusted(1, 1, -1, -1));
    }
}

} // namespace casement::ui
