#pragma once

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace casement::ui {

/// The status bar's progress and Cancel, for work that takes long enough to notice.
class JobIndicator : public QWidget {
public:
    JobIndicator();

    /// Cancels the work that is shown.
    static void cancelNewest();

private:
    void refresh();

    QLabel* m_title;
    QProgressBar* m_bar;
    QTimer m_timer;
};

} // namespace casement::ui
