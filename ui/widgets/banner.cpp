#include "ui/widgets/banner.h"

#include "ui/theme/icons.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace casement::ui {

Banner::Banner() : m_label(plainLabel())
{
    m_label->setWordWrap(true);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_label->setMinimumHeight(22);
    QBoxLayout* items = row({m_label});
    items->setStretch(0, 1);
    items->setContentsMargins(32, 3, 6, 3);
    setLayout(items);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void Banner::say(const QString& text, Tone tone)
{
    constexpr qsizetype longest = 700;
    m_tone = tone;
    m_label->setText(text.size() > longest ? text.first(longest) + u'…' : text);
    setVisible(!text.isEmpty());
    update();
}

void Banner::say(const Status& status)
{
    say(status.ok() || status.IsCancelled() ? QString() : messageOf(status));
}

QToolButton* Banner::addButton(const QString& text, const Handler& click)
{
    QToolButton* button = flatButton(text, click);
    button->setAutoRaise(false);
    layout()->addWidget(button);
    return button;
}

void Banner::addCloseButton()
{
    layout()->addWidget(iconButton("close", phrase("Dismiss"), [this] { say(QString()); }));
}

void Banner::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const bool problem = m_tone == Problem;
    painter.fillRect(rect(),
                     problem ? blend(palette().base().color(), 0xf5a900, 0.17F) : tint(palette(), 0.1F));
    (problem ? icon("warning", Ink::Amber) : icon("info", Ink::Accent))
        .paint(&painter, QRect(9, 0, 16, height()));
}

} // namespace casement::ui
