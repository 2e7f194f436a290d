#include "ui/columns/columnlist.h"

#include "ui/theme/icons.h"
#include "ui/theme/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace casement::ui {
namespace {

constexpr int checkWidth = 28;

class RowDelegate : public QStyledItemDelegate {
public:
    explicit RowDelegate(ColumnList& list) : QStyledItemDelegate(&list), m_list(list) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        m_list.paintRow(*painter, option, index);
    }
    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        return {100, m_list.heightOf(index)};
    }

private:
    ColumnList& m_list;
};

/// Never rounds some to none or to all.
QString missingShare(const Profile& profile)
{
    if (profile.missing == 0 || profile.missing == profile.rows)
        return profile.missing == 0 ? "0%" : "100%";
    const int64_t percent = (profile.missing * 200 / profile.rows + 1) / 2;
    return percent == 0 ? "<1%" : percent == 100 ? ">99%" : QString("%1%").arg(percent);
}

} // namespace

ColumnList::ColumnList(Document& document)
    : m_model(new ColumnModel(document, this)), m_lineHeight(fontMetrics().height() + 14)
{
    setAccessibleName(phrase("Columns"));
    setModel(m_model);
    setItemDelegate(new RowDelegate(*this));
    setFrameShape(NoFrame);
    setMouseTracking(true);
    setLayoutMode(Batched);
    setBatchSize(1000);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_model, &ColumnModel::dataChanged, this,
            [this](const QModelIndex& index, const QModelIndex&, const QList<int>& roles) {
                if (roles.contains(Qt::SizeHintRole))
                    Q_EMIT itemDelegate()->sizeHintChanged(index);
            });
}

std::optional<ProfileCard> ColumnList::cardOf(const QModelIndex& index) const
{
    const Profile* profile = index.isValid() && m_model->isOpen(index) ? m_model->profileAt(index) : nullptr;
    if (!profile)
        return std::nullopt;
    return ProfileCard(m_model->document().table().column(m_model->columnAt(index)), *profile, font());
}

int ColumnList::heightOf(const QModelIndex& index) const
{
    const std::optional<ProfileCard> card = cardOf(index);
    return m_lineHeight + (card ? card->height() : 0);
}

QRect ColumnList::cardIn(const QRect& row) const
{
    return row.adjusted(checkWidth, m_lineHeight, -8, 0);
}

void ColumnList::paintRow(QPainter& painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const
{
    painter.save();
    painter.setClipRect(option.rect);
    const QRect line(option.rect.topLeft(), QSize(option.rect.width(), m_lineHeight));
    if ((index == currentIndex() && hasFocus()) || line.contains(m_pointer))
        painter.fillRect(line, tint(palette(), line.contains(m_pointer) ? 0.08F : 0.14F));
    paintHeading(painter, line, index);
    if (const std::optional<ProfileCard> card = cardOf(index)) {
        card->paint(painter, cardIn(option.rect), palette(), m_pressed.x() < 0 ? m_pointer : m_pressed,
                    m_pointer);
        painter.fillRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1,
                         hairline(palette()));
    }
    painter.restore();
}

void ColumnList::paintHeading(QPainter& painter, QRect line, const QModelIndex& index) const
{
    const Column& column = m_model->document().table().column(m_model->columnAt(index));
    const bool shown = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
    const auto drawIcon = [&](const QIcon& picture, int left) {
        picture.paint(&painter, QRect(line.left() + left, line.top(), 16, line.height()), Qt::AlignCenter,
                      shown ? QIcon::Normal : QIcon::Disabled);
    };
    drawIcon(icon(shown ? "shown" : "hidden"), 7);
    drawIcon(typeIcon(column.type), checkWidth);
    line.adjust(checkWidth + 22, 0, -8, 0);

    const int shareWidth = fontMetrics().horizontalAdvance("100%") + 4;
    const QRect spark(line.right() - shareWidth - 80, line.center().y() - 10, 80, 20);
    const bool roomy = spark.left() - line.left() > 50;
    if (const Profile* profile = m_model->profileAt(index)) {
        painter.setPen(dimText(palette()));
        if (roomy)
            ProfileCard(column, *profile, font())
                .paintSparkline(painter, spark, tint(palette(), shown ? 0.7F : 0.3F));
        painter.setFont(tabularFont(smallFont(font())));
        painter.setPen(profile->missing > 0 ? palette().text().color() : dimText(palette()));
        painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, missingShare(*profile));
    }
    line.setRight(roomy ? spark.left() - 6 : line.right() - shareWidth);
    painter.setFont(font());
    painter.setPen(shown ? palette().text().color() : dimText(palette()));
    painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter,
                     fontMetrics().elidedText(index.data().toString(), Qt::ElideRight, line.width()));
}

void ColumnList::paintEvent(QPaintEvent* event)
{
    QListView::paintEvent(event);
    if (const QModelIndex first = indexAt({1, 0}); first.isValid())
        m_model->want(first.row(),
                      std::min(m_model->rowCount() - 1, first.row() + viewport()->height() / m_lineHeight));
}

void ColumnList::toggleShown(const QModelIndex& index)
{
    if (index.isValid())
        m_model->setData(index,
                         index.data(Qt::CheckStateRole).toInt() == Qt::Checked ? Qt::Unchecked : Qt::Checked,
                         Qt::CheckStateRole);
}

QString ColumnList::conditionBetween(QPoint from, QPoint to) const
{
    const QModelIndex index = indexAt(from);
    const std::optional<ProfileCard> card = cardOf(index);
    return card ? card->conditionAt(cardIn(visualRect(index)), from, to) : QString();
}

void ColumnList::mousePressEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->pos());
    if (!index.isValid() || event->button() != Qt::LeftButton)
        return;
    if (event->pos().y() - visualRect(index).top() >= m_lineHeight) {
        m_pressed = event->pos();
    } else if (event->pos().x() < checkWidth) {
        toggleShown(index);
    } else {
        setCurrentIndex(index);
        m_model->setOpen(index, !m_model->isOpen(index));
        Q_EMIT columnChosen(m_model->columnAt(index));
    }
}

void ColumnList::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer = event->pos();
    viewport()->setCursor(conditionBetween(m_pointer, m_pointer).isEmpty() ? Qt::ArrowCursor
                                                                           : Qt::PointingHandCursor);
    viewport()->update();
}

void ColumnList::mouseReleaseEvent(QMouseEvent* event)
{
    if (const QString condition = conditionBetween(std::exchange(m_pressed, {-1, -1}), event->pos());
        !condition.isEmpty())
        m_model->document().addCondition(condition);
}

void ColumnList::leaveEvent(QEvent*)
{
    m_pointer = {-1, -1};
    viewport()->update();
}

void ColumnList::keyPressEvent(QKeyEvent* event)
{
    const QModelIndex index = currentIndex();
    if (event->key() == Qt::Key_Space)
        toggleShown(index);
    else if (event->key() == Qt::Key_Right || event->key() == Qt::Key_Left)
        m_model->setOpen(index, event->key() == Qt::Key_Right);
    else if (event->key() == Qt::Key_Return && index.isValid())
        Q_EMIT columnChosen(m_model->columnAt(index));
    else
        QListView::keyPressEvent(event);
}

} // namespace casement::ui
