#pragma once

#include "ui/widgets/formdialog.h"

namespace casement::ui {

/// The fields that say where a new table goes.
class Destination {
public:
    /// Proposes a free name in casuser.
    Destination(FormDialog& dialog, const Session& session, const QString& name);

    /// Proposes to replace this table.
    void takeOver(const TableEntry& entry) const;
    QLineEdit& nameField() const { return *m_name; }
    QVariantMap casOut() const;

private:
    QLineEdit* m_name;
    QComboBox* m_caslib;
    QCheckBox* m_promote;
    QCheckBox* m_replace;
};

} // namespace casement::ui
