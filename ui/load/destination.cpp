#include "ui/load/destination.h"

namespace casement::ui {

Destination::Destination(FormDialog& dialog, const Session& session, const QString& name)
    : m_name(named(new QLineEdit(session.state().freeTableName(personalCaslib, name)), phrase("Table name"))),
      m_promote(new QCheckBox(phrase("Promote"))), m_replace(new QCheckBox(phrase("Replace")))
{

    m_caslib = named(choiceBox(session.state().caslibNames(), personalCaslib), phrase("Caslib"));
    m_promote->setToolTip(phrase("Keep the table for later sessions."));
    m_replace->setToolTip(phrase("There is a table of this name."));
    QWidget* line = panel(row({m_name, plainLabel(phrase("in")), m_caslib, m_promote, m_replace}));
    line->setFocusProxy(m_name);
    dialog.addField(phrase("New table"), line);

    const auto offerReplace = [*this, &session] {
        m_replace->setVisible(session.state().tableNamed(m_caslib->currentText(), m_name->text().trimmed()) !=
                              nullptr);
    };
    QObject::connect(m_name, &QLineEdit::textChanged, line, offerReplace);
    QObject::connect(m_caslib, &QComboBox::currentTextChanged, line, offerReplace);
    QObject::connect(&session, &Session::changed, line, [*this, &session, name, offerReplace] {
        // Another load may have taken the proposed name.
        if (!m_name->isModified() && !m_replace->isChecked())
            m_name->setText(session.state().freeTableName(m_caslib->currentText(), name));
        offerReplace();
    });
    offerReplace();
}

void Destination::takeOver(const TableEntry& entry) const
{
    m_name->setText(entry.name);
    m_caslib->setCurrentText(entry.caslib);
    m_promote->setChecked(entry.promoted);
    m_replace->setChecked(true);
}

QVariantMap Destination::casOut() const
{
    QVariantMap casOut{{"name", m_name->text().trimmed()}, {"caslib", m_caslib->currentText()}};
    if (m_promote->isChecked())
        casOut["promote"] = true;
    if (m_replace->isChecked() && !m_replace->isHidden())
        casOut["replace"] = true;
    return casOut;
}

} // namespace casement::ui
