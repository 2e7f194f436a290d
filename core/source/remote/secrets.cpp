#include "core/source/remote/datasource.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <mutex>
#include <set>

namespace casement {
namespace {

struct Keyring {
    std::mutex mutex;
    std::map<std::pair<QByteArray, QString>, QString> given;
    std::set<QString> used;
};

Keyring& keyring()
{
    static Keyring secrets;
    return secrets;
}

QByteArray identityOf(const DataSource& source)
{
    return QJsonDocument::fromVariant(source.values()).toJson();
}

class SignInWanted : public arrow::StatusDetail {
public:
    explicit SignInWanted(DataSource refusing) : source(std::move(refusing)) {}
    const char* type_id() const override { return "sign in"; }
    std::string ToString() const override { return {}; }

    DataSource source;
};

} // namespace

QString DataSource::secret(const QString& field, std::initializer_list<const char*> variables) const
{
    const std::scoped_lock lock(keyring().mutex);
    QString found = keyring().given[{identityOf(*this), field}];
    for (const char* variable : variables)
        found = found.isEmpty() ? qEnvironmentVariable(variable) : found;
    keyring().used.insert(found);
    return found;
}

void DataSource::remember(const QString& field, const QString& secret) const
{
    const std::scoped_lock lock(keyring().mutex);
    keyring().given[{identityOf(*this), field}] = secret;
}

Status DataSource::refusedSignIn(const QString& message) const
{
    return Status::Invalid(message.toStdString()).WithDetail(std::make_shared<SignInWanted>(*this));
}

const DataSource* wantsSignIn(const Status& status)
{
    const auto* detail = dynamic_cast<const SignInWanted*>(status.detail().get());
    return detail ? &detail->source : nullptr;
}

QStringList secretsOf(const SourceKind& kind)
{
    QStringList secrets = kind.fields;
    secrets.removeIf(
        [](const QString& field) { return !findParameter(DataSource::fields(), field)->secret; });
    return secrets;
}

QString withoutSecrets(QString message)
{
    // Azure's messages give the URL, and with it the token.
    static const QRegularExpression query(R"((://[^\s?]*)\?[^\s'"]*)");
    message.replace(query, "\\1");
    const std::scoped_lock lock(keyring().mutex);
    for (const QString& secret : keyring().used) {
        // Hiding a shorter one would give it away by the gaps in ordinary words.
        if (secret.size() >= 6)
            message.replace(secret, "***");
    }
    return excerpt(message.simplified(), 600);
}

} // namespace casement
