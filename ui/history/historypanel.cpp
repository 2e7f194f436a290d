#include "ui/history/historypanel.h"

#include "core/actions/script/printer.h"
#include "core/source/sink.h"
#include "ui/files/filedialogs.h"
#include "ui/grid/grid.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"

#include <QApplication>
#include <QClipboard>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QTabWidget>

#include <arrow/io/interfaces.h>

namespace casement::ui {

HistoryPanel::HistoryPanel(Session& session)
    : m_session(session), m_log(named(new QPlainTextEdit, phrase("History"))),
      m_editor(named(new QPlainTextEdit, phrase("Script"))), m_pages(new QTabWidget),
      m_result(new Grid(phrase("Result"))), m_message(new Banner)
{
    m_log->setReadOnly(true);
    m_log->setUndoRedoEnabled(false);
    m_log->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_log->setPlaceholderText(phrase("What you do appears here as a script."));
    m_editor->setPlaceholderText(phrase("Paste or type a script. Ctrl+Enter runs it."));
    m_editor->setTabChangesFocus(true);
    for (QFrame* frame : std::array<QFrame*, 3>{m_log, m_editor, m_result})
        frame->setFrameShape(QFrame::NoFrame);
    m_log->setFont(codeFont());
    m_editor->setFont(codeFont());

    const auto chosen = [this] {
        return m_log->textCursor().hasSelection()
                   ? m_log->textCursor().selectedText().replace(QChar::ParagraphSeparator, u'\n')
                   : script();
    };
    QToolButton* replay = flatButton(phrase("Replay"), [=, this] {
        m_editor->setPlainText(chosen());
        m_pages->setCurrentWidget(m_editor);
        m_editor->setFocus();
    });
    replay->setToolTip(phrase("Put the selection, or all, in the script box, ready to run."));
    QWidget* history =
        panel(stack({row({plainLabel(phrase("History")), 1,
                          flatButton(phrase("Copy"), [=] { QApplication::clipboard()->setText(chosen()); }),
                          flatButton(phrase("Save…"), [this] { save(); }), replay},
                         4),
                     m_log},
                    0, 0));

    const auto runEditor = [this] { run(m_editor->toPlainText()); };
    QToolButton* runButton = flatButton(phrase("Run"), runEditor);
    runButton->setIcon(icon("run", Ink::Accent));
    onKeys(this, {Qt::CTRL | Qt::Key_Return}, runEditor);
    m_pages->setDocumentMode(true);
    m_pages->addTab(m_editor, phrase("Script"));
    m_pages->addTab(m_result, phrase("Result"));
    m_pages->setCornerWidget(
        panel(row({runButton, iconButton("close", phrase("Close the history"), [this] { hide(); })}, 2)));
    setLayout(
        stack({split(Qt::Horizontal, {history, panel(stack({m_pages, m_message}, 0, 0))}, {550, 450}, 0)}));
    setFocusProxy(m_editor);
    connect(&session, &Session::performed, this, &HistoryPanel::record);
}

QString HistoryPanel::script() const
{
    return "proc cas;\n" + m_statements.join(u'\n') + "\nquit;\n";
}

void HistoryPanel::record(const Action& action, bool passing)
{
    constexpr qsizetype longestShown = 20'000;
    QTextCursor cursor(m_log->document());
    cursor.movePosition(QTextCursor::End);
    if (std::exchange(m_passingAction, passing ? action.name : QString()) == action.name && passing) {
        m_statements.removeLast();
        cursor.setPosition(m_lastStart, QTextCursor::KeepAnchor);
    }
    const QString& statement = m_statements.emplace_back(printAction(action));
    m_lastStart = cursor.selectionStart();
    cursor.insertText((statement.size() > longestShown
                           ? phrase("/* A long %1. Copy or save the whole history to get it. */", action.name)
                           : statement) +
                      u'\n');
    m_log->setTextCursor(cursor);
}

void HistoryPanel::save()
{
    askWhereToSave(this, phrase("Save history"), "history", {{phrase("Script"), ".sas"}},
                   [this](const QString& path) {
                       m_saving.start(
                           {},
                           [path, text = script().toStdString()](Progress&) {
                               return writeFile(path, [&](auto& out) { return out.Write(text); });
                           },
                           [this](const Status& status) { m_message->say(status); });
                   });
}

void HistoryPanel::run(const QString& script)
{
    m_message->say(QString());
    const auto last = std::make_shared<Outcome>();
    m_session.performScript(
        script,
        [=](const Outcome& outcome) {
            *last = {outcome.table ? outcome.table : last->table, outcome.notes,
                     outcome.entry ? outcome.entry : last->entry};
        },
        [=, this](const Status& status) {
            m_session.showing()(*last);
            m_result->setTable(last->table);
            if (!status.ok())
                m_message->say(status);
            else
                m_message->say(last->notes.isEmpty() ? phrase("Done.") : last->notes.join(u'\n'),
                               Banner::News);
            if (status.ok() && last->table)
                m_pages->setCurrentWidget(m_result);
        });
}

} // namespace casement::ui
