#pragma once

#include "ui/viewer/tabletab.h"
#include "ui/window/mainwindow.h"

#include <QApplication>
#include <QTest>

namespace casement::test {

/// Works a real window as a user would.
class Driver {
public:
    enum Models { Checked, Unchecked };

    explicit Driver(const QString& home, Models models = Checked);

    ui::MainWindow& window() { return m_window; }
    ui::TableTab& tab() { return *m_window.tabs().currentTab(); }

    /// Waits until no work is left, with `typing` also for the pause after which dialogs react.
    void settle(bool typing = false);
    /// Runs a command, and settles.
    void command(const QString& id);
    void drop(const QStringList& paths, QWidget* target = nullptr, QPointF point = {400, 300});
    /// Drops the files and presses Enter.
    void load(const QStringList& paths);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Replaces a field's text.
    void type(const QString& field, const QString& text);
    void choose(const QString& field, const QString& choice);
    /// Clicks the visible button or tick box whose text starts so.
    void click(const QString& text);
    void where(const QString& condition);
    /// Answers the open file dialog.
    void chooseFile(const QString& path);

    /// The dialog opened last, or else the window.
    QWidget& front();
    /// The text of all labels in front.
    QString labels();
    /// The rows that a grid has on screen, in the manner of rowsOf().
    QString cells(const QString& grid = "Table");

    /// A visible widget in front, by its accessible name.
    template <typename Widget>
    Widget& find(const QString& name)
    {
        for (Widget* widget : front().findChildren<Widget*>()) {
            if (widget->isVisible() && widget->accessibleName() == name)
                return *widget;
        }
        qFatal() << "Nothing is named" << name;
        std::abort();
    }

private:
    void checkModels();

    ui::MainWindow m_window;
    Models m_models;
};

} // namespace casement::test
