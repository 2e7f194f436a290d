#include "ui/widgets/formdialog.h"

#include "ui/widgets/checklist.h"

#include <QDialogButtonBox>
#include <QListView>
#include <QPlainTextEdit>
#include <QPointer>
#include <QPushButton>
#include <QStringListModel>

namespace casement::ui {

FormDialog::FormDialog(const QString& title, const QString& verb, QWidget* parent)
    : QDialog(parent), m_form(new QFormLayout), m_body(stack({m_form}, 0, 8)), m_message(new Banner),
      m_summary(noteLabel()),
      m_buttons(new QDialogButtonBox(verb.isEmpty() ? QDialogButtonBox::Close
                                                    : QDialogButtonBox::Ok | QDialogButtonBox::Cancel))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(460);
    if (QPushButton* ok = m_buttons->button(QDialogButtonBox::Ok))
        ok->setText(verb);
    QBoxLayout* all = stack({m_body, m_message}, 12, 8);
    all->setStretch(0, 1);
    setLayout(all);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &FormDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &FormDialog::reject);
    onKeys(this, {Qt::CTRL | Qt::Key_Return}, [this] { accept(); });
    m_settling.setSingleShot(true);
    m_settling.setInterval(200);
}

void FormDialog::setVisible(bool visible)
{
    // Added last, the buttons come last for the Tab key, and the first field has the focus.
    if (!m_buttons->parent()) {
        QBoxLayout* footer = row({m_summary, m_buttons});
        footer->setStretch(0, 1);
        static_cast<QBoxLayout*>(layout())->addLayout(footer);
        fitToScreen(this);
    }
    QDialog::setVisible(visible);
}

void FormDialog::addRow(const QString& label, QWidget* field)
{
    m_form->addRow(label, field);
    if (field->accessibleName().isEmpty())
        field->setAccessibleName(label);
    watch(field);
}

QLineEdit* FormDialog::addText(const QString& label, const QString& text, const QString& hint)
{
    QLineEdit* field = addField(label, new QLineEdit(text));
    field->setPlaceholderText(hint);
    return field;
}

QComboBox* FormDialog::addChoice(const QString& label, const QStringList& choices, const QString& chosen)
{
    return addField(label, choiceBox(choices, chosen));
}

QCheckBox* FormDialog::addFlag(const QString& label, bool checked)
{
    auto* flag = named(new QCheckBox(label), label);
    flag->setChecked(checked);
    return addField(QString(), flag);
}

QPushButton* FormDialog::addButton(const QString& text, const Handler& click)
{
    QPushButton* button = m_buttons->addButton(text, QDialogButtonBox::ActionRole);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, click);
    return button;
}

void FormDialog::onChange(const Handler& handler)
{
    connect(&m_settling, &QTimer::timeout, this, handler);
    handler();
}

void FormDialog::watch(QWidget* field)
{
    if (auto* line = qobject_cast<QLineEdit*>(field))
        connect(line, &QLineEdit::textChanged, this, &FormDialog::changed);
    else if (auto* choice = qobject_cast<QComboBox*>(field))
        connect(choice, &QComboBox::currentTextChanged, this, &FormDialog::changed);
    else if (auto* flag = qobject_cast<QCheckBox*>(field))
        connect(flag, &QCheckBox::toggled, this, &FormDialog::changed);
    else if (auto* text = qobject_cast<QPlainTextEdit*>(field))
        connect(text, &QPlainTextEdit::textChanged, this, &FormDialog::changed);
    else if (auto* list = qobject_cast<CheckList*>(field))
        connect(list, &CheckList::changed, this, &FormDialog::changed);
}

void FormDialog::accept()
{
    if (m_accept && m_buttons->button(QDialogButtonBox::Ok)->isEnabled())
        m_accept();
}

void FormDialog::setReady(bool ready)
{
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(ready);
}

void FormDialog::submit(Session& session, const Action& action, const Session::Done& done)
{
    submit(session, Request::of(action, windowTitle()), done);
}

void FormDialog::submit(Session& session, const Request& request, const Session::Done& done)
{
    m_settling.stop();
    hide();
    session.perform(request, done, [dialog = QPointer(this)](const Status& status) {
        if (!dialog)
            return;
        if (status.ok() || status.IsCancelled()) {
            dialog->done(status.ok() ? Accepted : Rejected);
            return;
        }
        dialog->message().say(status);
        dialog->open();
    });
}

QComboBox* choiceBox(const QStringList& choices, const QString& chosen)
{
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(14);
    box->setModel(new QStringListModel(choices, box));
    box->setMaxVisibleItems(20);
    box->setCurrentIndex(static_cast<int>(std::max<qsizetype>(0, choices.indexOf(chosen))));
    return box;
}

} // namespace casement::ui
