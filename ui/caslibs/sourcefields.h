#pragma once

#include "core/source/remote/datasource.h"
#include "ui/widgets/formdialog.h"

namespace casement::ui {

/// A dialog's fields for those of a dataSource.
class SourceFields {
public:
    SourceFields(FormDialog& dialog, const QStringList& names, const DataSource& initial);

    /// Hides the others.
    void showOnly(const QStringList& names) const;
    /// Those that are shown and filled in.
    QVariantMap values() const;

private:
    QFormLayout* m_form;
    QMap<QString, QWidget*> m_fields;
};

} // namespace casement::ui
