#pragma once

#include "ui/session/session.h"
#include "ui/widgets/banner.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QTimer>

class QDialogButtonBox;

namespace casement::ui {

/// A dialog of fields that leads to an action. It steps aside while that runs, and comes back if it fails.
class FormDialog : public QDialog {
public:
    /// With no verb there is only Close.
    FormDialog(const QString& title, const QString& verb, QWidget* parent);

    /// Later fields go into this form.
    void useForm(QFormLayout* form) { m_form = form; }
    QFormLayout* form() const { return m_form; }
    /// Between the first form and the buttons.
    QBoxLayout* body() const { return m_body; }

    template <typename Widget>
    Widget* addField(const QString& label, Widget* field)
    {
        addRow(label, field);
        return field;
    }
    QLineEdit* addText(const QString& label, const QString& text = {}, const QString& hint = {});
    QComboBox* addChoice(const QString& label, const QStringList& choices, const QString& chosen = {});
    QCheckBox* addFlag(const QString& label, bool checked = false);
    QPushButton* addButton(const QString& text, const Handler& click);

    /// Runs now, and again shortly after the user changes a field.
    void onChange(const Handler& handler);
    /// For a field that is in no form.
    void watch(QWidget* field);
    void changed() { m_settling.start(); }

    void onAccept(const Handler& handler) { m_accept = handler; }
    void accept() override;
    void setVisible(bool visible) override;
    void setReady(bool ready);

    /// `done` runs only on success.
    void submit(Session& session, const Action& action, const Session::Done& done = {});
    void submit(Session& session, const Request& request, const Session::Done& done = {});

    Banner& message() { return *m_message; }
    /// Beside the buttons.
    void setSummary(const QString& text) { m_summary->setText(text); }

private:
    void addRow(const QString& label, QWidget* field);

    QFormLayout* m_form;
    QBoxLayout* m_body;
    Banner* m_message;
    QLabel* m_summary;
    QDialogButtonBox* m_buttons;
    QTimer m_settling;
    Handler m_accept;
};

/// Its width does not depend on the number or length of its choices.
QComboBox* choiceBox(const QStringList& choices, const QString& chosen = {});

} // namespace casement::ui
