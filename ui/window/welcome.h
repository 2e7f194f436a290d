#pragma once

#include "ui/jobs/job.h"

#include <QWidget>

class QBoxLayout;

namespace casement::ui {

class MainWindow;

/// What the window shows while no table is open.
class Welcome : public QWidget {
public:
    explicit Welcome(MainWindow& window);

protected:
    void showEvent(QShowEvent*) override;
    void paintEvent(QPaintEvent*) override;

private:
    void trySample(const QString& name);

    MainWindow& m_window;
    QBoxLayout* m_recent;
    Job m_copying;
};

} // namespace casement::ui
