#pragma once

#include "core/base/phrase.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include <functional>
#include <variant>

class QMenu;
class QSplitter;

// Makers of everyday widgets. None of them takes a user's text as rich text.
namespace casement::ui {

using Handler = std::function<void()>;

QLabel* plainLabel(const QString& text = {});
/// Dimmed, and wrapped.
QLabel* noteLabel(const QString& text = {});
/// The program's icon, and a title to go with it.
QLabel* logoLabel();
QLabel* titleLabel(const QString& text);
QString plainTip(const QString& text);
/// For tabs, menus and buttons, in which & would mark a shortcut.
QString plainCaption(const QString& text, qsizetype length = 40);

QToolButton* flatButton(const QString& text, const Handler& click);
QToolButton* iconButton(const QString& iconName, const QString& name, const Handler& click);
QLineEdit* searchBox(const QString& name);

/// A number is a stretch.
using LayoutItem = std::variant<QWidget*, QLayout*, int>;
QBoxLayout* row(std::initializer_list<LayoutItem> items, int margin = 0, int spacing = 6);
QBoxLayout* stack(std::initializer_list<LayoutItem> items, int margin = 0, int spacing = 6);
QWidget* panel(QLayout* layout);
void clear(QLayout& layout);
/// It is deleted once it closes.
QMenu* popupMenu(QWidget* parent);
/// The part at `growing` takes spare room.
QSplitter* split(Qt::Orientation orientation, const QWidgetList& parts, const QList<int>& sizes, int growing);

/// Shrinks a window that is larger than its screen.
void fitToScreen(QWidget* window);

/// Runs `handler` when one of the keys is pressed inside `widget`.
void onKeys(QWidget* widget, const QList<QKeySequence>& keys, const Handler& handler);

/// Asks without blocking, and runs `proceed` if the user agrees.
void confirm(QWidget* parent, const QString& question, const QString& verb, const Handler& proceed);

template <typename Widget>
Widget* named(Widget* widget, const QString& accessibleName)
{
    widget->setAccessibleName(accessibleName);
    return widget;
}

} // namespace casement::ui
