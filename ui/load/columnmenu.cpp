#include "ui/load/columnmenu.h"

#include "core/base/names.h"
#include "ui/load/optionsform.h"
#include "ui/theme/icons.h"

#include <QActionGroup>
#include <QMenu>

namespace casement::ui {
namespace {

/// A column's entry in `vars`, found by the name that the preview shows.
class ColumnVar {
public:
    ColumnVar(OptionsForm& options, const QString& shownName)
        : m_options(&options), m_others(options.options()["vars"].toList()), m_fields{{"name", shownName}}
    {
        const auto own = std::ranges::find_if(m_others, [&](const QVariant& var) {
            return sameName(var.toMap().value("rename", var.toMap()["name"]).toString(), shownName);
        });
        if (own != m_others.end())
            m_fields = m_others.takeAt(own - m_others.begin()).toMap();
    }

    QString field(const QString& name) const { return m_fields[name].toString(); }

    /// Empty text unsets a field.
    void set(const QVariantMap& changes) const
    {
        QVariantMap fields = m_fields;
        fields.insert(changes);
        fields.removeIf([](const auto& item) { return item.value().toString().isEmpty(); });
        const QVariantList vars = fields.size() > 1 ? m_others + QVariantList{fields} : m_others;
        m_options->set("vars", vars.isEmpty() ? QVariant() : vars);
    }

private:
    OptionsForm* m_options;
    QVariantList m_others;
    QVariantMap m_fields;
};

void askForLooks(const ColumnVar& var, QWidget* parent)
{
    auto* dialog = new FormDialog(excerpt(var.field("name")), phrase("Set"), parent);
    const QLineEdit* name = dialog->addText(phrase("Name"), var.field("rename"), var.field("name"));
    const QLineEdit* label = dialog->addText(phrase("Label"), var.field("label"));
    const QLineEdit* format =
        dialog->addText(phrase("Format"), var.field("format"), phrase("Such as DOLLAR12.2 or DATE9."));
    dialog->onAccept([=] {
        var.set({{"rename", name->text().trimmed()},
                 {"label", label->text()},
                 {"format", format->text().trimmed()}});
        dialog->done(QDialog::Accepted);
    });
    dialog->open();
}

} // namespace

void showColumnMenu(const Column& column, OptionsForm& options, const QPoint& point)
{
    const ColumnVar var(options, column.name);
    QMenu* menu = popupMenu(&options);
    auto* types = new QActionGroup(menu);
    for (const QString& type : QStringList{QString()} + typeNames()) {
        QAction* action = menu->addAction(type.isEmpty() ? phrase("Detect the type") : type,
                                          [=] { var.set({{"type", type}}); });
        types->addAction(action)->setCheckable(true);
        action->setChecked(var.field("type") == type);
    }
    menu->addSeparator();
    menu->addAction(phrase("Name, label and format…"), [var, &options] { askForLooks(var, &options); });
    menu->addAction(phrase("Leave out"), [=] { var.set({{"drop", true}}); });
    menu->addAction(phrase("Reset all columns"), [&options] { options.set("vars", {}); })
        ->setEnabled(options.options().contains("vars"));
    menu->popup(point);
}

} // namespace casement::ui
