#include "tests/ui/driver.h"

#include "ui/files/dragging.h"
#include "ui/grid/pageview.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QFileDialog>
#include <QMimeData>
#include <QPlainTextEdit>

namespace casement::test {

Driver::Driver(const QString& home, Models models) : m_window(home), m_models(models)
{
    // Benchmarks must paint as many cells on any screen.
    m_window.resize(1320, 820);
    m_window.show();
    m_window.activateWindow();
    std::ignore = QTest::qWaitForWindowExposed(&m_window);
    settle();
}

void Driver::settle(bool typing)
{
    QTest::qWait(typing ? 260 : 1);
    for (int idle = 0; idle < 3; idle = ui::Jobs::instance().running().empty() ? idle + 1 : 0)
        QTest::qWait(2);
    if (m_models == Checked)
        checkModels();
    if (!front().isActiveWindow()) {
        front().activateWindow();
        std::ignore = QTest::qWaitForWindowActive(&front(), 1000);
    }
}

void Driver::checkModels()
{
    for (const QAbstractItemView* view : m_window.findChildren<QAbstractItemView*>()) {
        QAbstractItemModel* model = view->model();
        const bool isOurs = model && !view->accessibleName().isEmpty() &&
                            !qobject_cast<QFileDialog*>(view->window()) && !view->inherits("QTreeWidget") &&
                            !view->inherits("QListWidget");
        if (isOurs && !model->findChild<QAbstractItemModelTester*>())
            new QAbstractItemModelTester(model, model);
    }
}

void Driver::command(const QString& id)
{
    m_window.commands().trigger(id);
    settle();
}

void Driver::drop(const QStringList& paths, QWidget* target, QPointF point)
{
    const std::unique_ptr<QMimeData> data(ui::Dragged{.files = paths}.toMimeData());
    QDragEnterEvent enter(point, Qt::CopyAction, data.get(), Qt::LeftButton, {});
    QDropEvent drop(point, Qt::CopyAction, data.get(), Qt::LeftButton, {});
    QApplication::sendEvent(target ? target : &m_window, &enter);
    QApplication::sendEvent(target ? target : &m_window, &drop);
}

void Driver::load(const QStringList& paths)
{
    drop(paths);
    settle();
    press(Qt::Key_Return);
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(front().focusWidget() ? front().focusWidget() : &front(), key, modifiers);
    settle();
}

void Driver::type(const QString& field, const QString& text)
{
    auto& widget = find<QWidget>(field);
    widget.setFocus();
    if (auto* box = qobject_cast<QComboBox*>(&widget))
        box->setEditText(text);
    else if (auto* lines = qobject_cast<QPlainTextEdit*>(&widget))
        lines->setPlainText(text);
    else
        find<QLineEdit>(field).setText(text);
    settle(&front() != &m_window);
}

void Driver::choose(const QString& field, const QString& choice)
{
    find<QComboBox>(field).setCurrentText(choice);
    QCOMPARE(find<QComboBox>(field).currentText(), choice);
    settle(true);
}

void Driver::click(const QString& text)
{
    for (QAbstractButton* button : front().findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->isEnabled() && button->text().remove(u'&').startsWith(text)) {
            const bool isField = button->isCheckable();
            button->click();
            settle(isField);
            return;
        }
    }
    QFAIL(qPrintable("No button " + text));
}

void Driver::where(const QString& condition)
{
    type("WHERE", condition);
    press(Qt::Key_Return);
}

void Driver::chooseFile(const QString& path)
{
    front().findChild<QLineEdit*>("fileNameEdit")->setText(path);
    qobject_cast<QDialog*>(&front())->accept();
    settle();
}

QWidget& Driver::front()
{
    if (QWidget* modal = QApplication::activeModalWidget())
        return *modal;
    QList<QDialog*> dialogs = m_window.findChildren<QDialog*>();
    dialogs.removeIf([](const QDialog* dialog) { return !dialog->isVisible(); });
    return dialogs.isEmpty() ? static_cast<QWidget&>(m_window) : *dialogs.last();
}

QString Driver::labels()
{
    QStringList texts;
    for (const QLabel* label : front().findChildren<QLabel*>()) {
        if (label->isVisible())
            texts.append(label->text());
    }
    return texts.join(u'\n');
}

QString Driver::cells(const QString& grid)
{
    const QAbstractItemModel& model = *find<ui::Grid>(grid).page().model();
    QStringList rows;
    for (int row = 0; row < model.rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(); ++column)
            cells.append(model.index(row, column).data().toString());
        rows.append(cells.join(u'|'));
    }
    return rows.join("; ");
}

} // namespace casement::test
