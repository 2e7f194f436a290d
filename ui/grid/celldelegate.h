#pragma once

#include <QStyledItemDelegate>

namespace casement::ui {

class Grid;

/// Paints a grid's cells, with its selection and cursor.
class CellDelegate : public QStyledItemDelegate {
public:
    explicit CellDelegate(Grid& grid);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;

private:
    Grid& m_grid;
};

} // namespace casement::ui
