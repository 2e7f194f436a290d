#include "ui/widgets/widgets.h"

#include "ui/theme/icons.h"

#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QScreen>
#include <QShortcut>
#include <QSplitter>
#include <QTextDocument>

namespace casement::ui {
namespace {

QBoxLayout* filled(QBoxLayout* layout, std::initializer_list<LayoutItem> items, int margin, int spacing)
{
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    for (const LayoutItem& item : items) {
        if (auto* const* widget = std::get_if<QWidget*>(&item))
            layout->addWidget(*widget);
        else if (auto* const* inner = std::get_if<QLayout*>(&item))
            layout->addLayout(*inner);
        else
            layout->addStretch(std::get<int>(item));
    }
    return layout;
}

} // namespace

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* noteLabel(const QString& text)
{
    QLabel* label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    label->setWordWrap(true);
    return label;
}

QLabel* logoLabel()
{
    QLabel* label = plainLabel();
    label->setPixmap(QIcon(":/casement.svg").pixmap(64));
    return label;
}

QLabel* titleLabel(const QString& text)
{
    QLabel* label = plainLabel(text);
    QFont large = label->font();
    large.setPointSizeF(large.pointSizeF() * 1.6);
    label->setFont(large);
    return label;
}

QString plainTip(const QString& text)
{
    constexpr qsizetype longest = 2000;
    return text.isEmpty()
               ? text
               : Qt::convertFromPlainText(text.size() > longest ? text.first(longest) + u'…' : text,
                                          Qt::WhiteSpaceNormal);
}

QString plainCaption(const QString& text, qsizetype length)
{
    return excerpt(text, length).replace(u'&', "&&");
}

QToolButton* flatButton(const QString& text, const Handler& click)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setAutoRaise(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QObject::connect(button, &QToolButton::clicked, button, click);
    return button;
}

QToolButton* iconButton(const QString& iconName, const QString& name, const Handler& click)
{
    QToolButton* button = flatButton(name, click);
    button->setIcon(icon(iconName));
    button->setToolButtonStyle(Qt::ToolButtonIconOnly);
    button->setToolTip(plainTip(name));
    return button;
}

QLineEdit* searchBox(const QString& name)
{
    auto* box = named(new QLineEdit, name);
    box->setPlaceholderText(name);
    box->setClearButtonEnabled(true);
    box->addAction(icon("find"), QLineEdit::LeadingPosition);
    return box;
}

QBoxLayout* row(std::initializer_list<LayoutItem> items, int margin, int spacing)
{
    return filled(new QHBoxLayout, items, margin, spacing);
}

QBoxLayout* stack(std::initializer_list<LayoutItem> items, int margin, int spacing)
{
    return filled(new QVBoxLayout, items, margin, spacing);
}

QWidget* panel(QLayout* layout)
{
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

void clear(QLayout& layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        if (item->widget())
            item->widget()->deleteLater();
    }
}

QMenu* popupMenu(QWidget* parent)
{
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

QSplitter* split(Qt::Orientation orientation, const QWidgetList& parts, const QList<int>& sizes, int growing)
{
    auto* splitter = new QSplitter(orientation);
    for (QWidget* part : parts)
        splitter->addWidget(part);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(1);
    splitter->setStretchFactor(growing, 1);
    splitter->setSizes(sizes);
    splitter->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    return splitter;
}

void fitToScreen(QWidget* window)
{
    // The real frame is not known until the window is shown.
    constexpr QSize frame(16, 48);
    const QSize fitting = window->size().boundedTo(window->screen()->availableSize() - frame);
    if (fitting != window->size())
        window->resize(fitting);
}

void onKeys(QWidget* widget, const QList<QKeySequence>& keys, const Handler& handler)
{
    auto* shortcut = new QShortcut(widget);
    shortcut->setKeys(keys);
    shortcut->setContext(Qt::WidgetWithChildrenShortcut);
    QObject::connect(shortcut, &QShortcut::activated, widget, handler);
}

void confirm(QWidget* parent, const QString& question, const QString& verb, const Handler& proceed)
{
    auto* box = new QMessageBox(QMessageBox::NoIcon, verb, {}, QMessageBox::Cancel, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box->addButton(verb, QMessageBox::AcceptRole), &QPushButton::clicked, parent, proceed,
                     Qt::QueuedConnection);
    box->setDefaultButton(QMessageBox::Cancel);
    box->open();
}

} // namespace casement::ui
