#include "ui/caslibs/sourcefields.h"

#include <QComboBox>
#include <QLineEdit>

namespace casement::ui {
namespace {

QString labelOf(const QString& field)
{
    static const QMap<QString, const char*> labels{{"bucket", "Bucket"},
                                                   {"accountName", "Account"},
                                                   {"fileSystem", "Container"},
                                                   {"objectPath", "Folder in it"},
                                                   {"region", "Region"},
                                                   {"endpoint", "Endpoint"},
                                                   {"dnsSuffix", "DNS suffix"},
                                                   {"server", "Server"},
                                                   {"port", "Port"},
                                                   {"database", "Database"},
                                                   {"catalog", "Catalog"},
                                                   {"schema", "Schema"},
                                                   {"username", "User"},
                                                   {"useSSL", "TLS"},
                                                   {"caFile", "Trusted certificates"},
                                                   {"credentials", "Credentials"},
                                                   {"awsCredentialsProfile", "Profile"},
                                                   {"tenantId", "Tenant ID"},
                                                   {"applicationId", "Application ID"},
                                                   {"accessKeyId", "Access key ID"},
                                                   {"secretAccessKey", "Secret access key"},
                                                   {"sessionToken", "Session token"},
                                                   {"accountKey", "Account key"},
                                                   {"sasToken", "SAS token"},
                                                   {"clientSecret", "Client secret"},
                                                   {"password", "Password"},
                                                   {"accessToken", "Access token"}};
    return phrase(labels.value(field));
}

QWidget* editorFor(const Parameter& parameter, const QString& value)
{
    if (parameter.kind != Parameter::Kind::Flag && parameter.choices.isEmpty()) {
        auto* line = new QLineEdit(value);
        line->setPlaceholderText(phrase(parameter.help).chopped(1));
        line->setEchoMode(parameter.secret ? QLineEdit::Password : QLineEdit::Normal);
        return line;
    }
    auto* box = new QComboBox;
    if (parameter.kind == Parameter::Kind::Flag) {
        box->addItem(phrase("On, unless the server is this computer"));
        box->addItem(phrase("On"), "true");
        box->addItem(phrase("Off"), "false");
    } else {
        box->addItem(phrase("Those below, or else the usual files and variables"));
        box->addItem(phrase("None, as it is public"), "anonymous");
        box->addItem(phrase("Those of this cloud machine"), "instance");
    }
    box->setCurrentIndex(std::max(0, box->findData(value)));
    return box;
}

} // namespace

SourceFields::SourceFields(FormDialog& dialog, const QStringList& names, const DataSource& initial)
    : m_form(dialog.form())
{
    for (const Parameter& parameter : DataSource::fields()) {
        if (!names.contains(parameter.name))
            continue;
        QWidget* field =
            dialog.addField(labelOf(parameter.name), editorFor(parameter, initial.text(parameter.name)));
        field->setToolTip(plainTip(parameter.name + ": " + phrase(parameter.help)));
        m_fields.insert(parameter.name, field);
    }
}

void SourceFields::showOnly(const QStringList& names) const
{
    for (const auto& [name, field] : m_fields.asKeyValueRange())
        m_form->setRowVisible(field, names.contains(name));
}

QVariantMap SourceFields::values() const
{
    QVariantMap values;
    for (const auto& [name, field] : m_fields.asKeyValueRange()) {
        const auto* const box = qobject_cast<QComboBox*>(field);
        const QString text = box ? box->currentData().toString() : static_cast<QLineEdit*>(field)->text();
        if (m_form->isRowVisible(field) && !text.isEmpty())
            values[name] = text;
    }
    return values;
}

} // namespace casement::ui
