#pragma once

#include "ui/columns/columnmodel.h"
#include "ui/columns/profilecard.h"

#include <QListView>

namespace casement::ui {

/// A painted row for each column, which opens to its profile.
class ColumnList : public QListView {
    Q_OBJECT

public:
    explicit ColumnList(Document& document);

    ColumnModel& columns() const { return *m_model; }
    /// Where an open row's card is.
    QRect cardIn(const QRect& row) const;

    void paintRow(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index) const;
    int heightOf(const QModelIndex& index) const;

Q_SIGNALS:
    void columnChosen(int column);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent*) override {}
    void leaveEvent(QEvent*) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void paintHeading(QPainter& painter, QRect line, const QModelIndex& index) const;
    /// None unless the row is open and its profile is ready.
    std::optional<ProfileCard> cardOf(const QModelIndex& index) const;
    void toggleShown(const QModelIndex& index);
    QString conditionBetween(QPoint from, QPoint to) const;

    ColumnModel* m_model;
    int m_lineHeight;
    QPoint m_pressed{-1, -1};
    QPoint m_pointer{-1, -1};
};

} // namespace casement::ui
