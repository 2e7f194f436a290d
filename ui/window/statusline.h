#pragma once

#include "ui/jobs/job.h"

#include <QStatusBar>
#include <QTimer>

class QLabel;

namespace casement::ui {

class TableTab;

/// The size of the table, the sum of the selection, the last action's note, and running work.
class StatusLine : public QStatusBar {
public:
    StatusLine();

    void follow(TableTab* tab);
    void note(const QString& text);

private:
    void showSize(const TableTab& tab);
    void sumSelection(const TableTab& tab);

    QLabel* m_size;
    QLabel* m_selection;
    QLabel* m_note;
    QTimer m_fading;
    /// The connections to the current tab end with this.
    std::unique_ptr<QObject> m_following;
    Job m_measuring;
    Job m_summing;
};

} // namespace casement::ui
