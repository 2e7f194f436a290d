#pragma once

#include "core/import/report.h"
#include "ui/widgets/formdialog.h"

class QGridLayout;

namespace casement::ui {

/// A field for each import option. One that is left alone shows what was detected.
class OptionsForm : public QWidget {
public:
    enum Folding { RareFolded, AllFolded };

    /// Changes go to the dialog.
    OptionsForm(FormDialog& dialog, QVariantMap given, Folding folding);

    /// Those that were given or set, also if they have no field.
    const QVariantMap& options() const { return m_options; }
    /// An invalid value unsets the option.
    void set(const QString& name, const QVariant& value);
    /// For an option to which the dialog gives a field of its own.
    void omit(const QString& name);
    /// Also hides the options that mean nothing for this kind of file.
    void showDetected(const ImportReport& report);

private:
    QWidget* fieldsFor(const QList<std::pair<const char*, const char*>>& options);
    void arrange(const QString& fileType);
    QWidget* makeField(const Parameter& parameter, const QString& label);
    void showOption(const QString& name);

    FormDialog& m_dialog;
    QVariantMap m_options;
    QMap<QString, QWidget*> m_fields;
    QMap<QString, QLabel*> m_labels;
    std::vector<std::pair<QGridLayout*, QStringList>> m_groups;
};

} // namespace casement::ui
