#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QPlainTextEdit;
class QTabWidget;

namespace casement::ui {

class Banner;
class Grid;

/// All that was done, as a script, beside a place to run scripts.
class HistoryPanel : public QWidget {
public:
    explicit HistoryPanel(Session& session);

    QString script() const;

private:
    void record(const Action& action, bool passing);
    void save();
    void run(const QString& script);

    Session& m_session;
    /// The log shows only the start of a very long one.
    QStringList m_statements;
    QString m_passingAction;
    int m_lastStart = 0;
    QPlainTextEdit* m_log;
    QPlainTextEdit* m_editor;
    QTabWidget* m_pages;
    Grid* m_result;
    Banner* m_message;
    Job m_saving;
};

} // namespace casement::ui
