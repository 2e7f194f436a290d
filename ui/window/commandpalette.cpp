#include "ui/window/commandpalette.h"

#include "ui/widgets/widgets.h"

#include <QDialog>
#include <QHeaderView>
#include <QTreeWidget>

namespace casement::ui {
namespace {

void list(QTreeWidget& found, const QList<QAction*>& commands, const QString& query)
{
    found.clear();
    for (QAction* command : commands) {
        const QString name = command->text().remove(u'&');
        if (!command->isEnabled() || !std::ranges::all_of(query.split(u' '), [&](const QString& word) {
                return name.contains(word, Qt::CaseInsensitive);
            }))
            continue;
        auto* item =
            new QTreeWidgetItem(&found, {name, command->shortcut().toString(QKeySequence::NativeText)});
        item->setData(0, Qt::UserRole, QVariant::fromValue(command));
        item->setForeground(1, found.palette().placeholderText());
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    found.setCurrentItem(found.topLevelItem(0));
}

} // namespace

void openCommandPalette(const QList<QAction*>& commands, QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(phrase("All commands"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QLineEdit* query = searchBox(phrase("Type a command"));
    auto* found = named(new QTreeWidget, phrase("Commands"));
    found->setColumnCount(2);
    found->setHeaderHidden(true);
    found->setRootIsDecorated(false);
    found->setFocusPolicy(Qt::NoFocus);
    found->header()->setStretchLastSection(false);
    found->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    found->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    dialog->setLayout(stack({query, found}, 8));
    dialog->resize(520, 420);

    const auto run = [=] {
        if (const QTreeWidgetItem* item = found->currentItem()) {
            QMetaObject::invokeMethod(item->data(0, Qt::UserRole).value<QAction*>(), &QAction::trigger,
                                      Qt::QueuedConnection);
            dialog->accept();
        }
    };
    const auto step = [=](int by) {
        if (QTreeWidgetItem* item = found->topLevelItem(found->currentIndex().row() + by))
            found->setCurrentItem(item);
    };
    QObject::connect(query, &QLineEdit::textChanged, dialog,
                     [=](const QString& text) { list(*found, commands, text); });
    QObject::connect(found, &QTreeWidget::itemClicked, dialog, run);
    onKeys(dialog, {Qt::Key_Return, Qt::Key_Enter}, run);
    onKeys(dialog, {Qt::Key_Down}, [=] { step(1); });
    onKeys(dialog, {Qt::Key_Up}, [=] { step(-1); });
    list(*found, commands, {});
    dialog->open();
}

} // namespace casement::ui
