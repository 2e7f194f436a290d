#include "core/source/remote/datasource.h"

#include <QFileInfo>
#include <QHostAddress>

namespace casement {
namespace {

using P = Parameter;

QUrl urlOf(const QString& text)
{
    return {text.contains("://") ? text : "//" + text, QUrl::StrictMode};
}

Status checkAddress(const QString& field, const QString& text)
{
    const QUrl url = urlOf(text);
    // The message does not repeat it, as it may hold a secret.
    if (!url.isValid() || url.host().isEmpty() || !url.userInfo().isEmpty() || url.hasQuery() ||
        url.path().size() > 1 || !QStringList{"", "http", "https"}.contains(url.scheme()))
        return refuse("%1 takes a host, and perhaps a port, as in data.example.com:8443. Give the rest in "
                      "fields of their own.",
                      field);
    return Status::OK();
}

} // namespace

const std::vector<SourceKind>& sourceKinds()
{
    static const std::vector<SourceKind> kinds{
        {"path", "Folder", SourceKind::Folder},
        {"dnfs", "Shared mount (DNFS)", SourceKind::Folder},
        {"s3",
         "Amazon S3 or compatible",
         SourceKind::Objects,
         {"bucket", "objectPath", "region", "endpoint", "useSSL", "caFile", "credentials",
          "awsCredentialsProfile", "accessKeyId", "secretAccessKey", "sessionToken"},
         {"bucket"}},
        {"adls",
         "Azure Storage (ADLS)",
         SourceKind::Objects,
         {"accountName", "fileSystem", "objectPath", "dnsSuffix", "endpoint", "useSSL", "credentials",
          "accountKey", "sasToken", "tenantId", "applicationId", "clientSecret"},
         {"accountName", "fileSystem"}},
        {"hdfs", "Hadoop (HDFS)", SourceKind::Objects, {"server", "port", "objectPath", "username"}},
        {"sqlite", "SQLite", SourceKind::Tables},
        {"postgres",
         "PostgreSQL",
         SourceKind::Tables,
         {"server", "port", "database", "schema", "username", "password", "useSSL", "caFile"},
         {"server", "database"}},
        {"trino",
         "Trino",
         SourceKind::Tables,
         {"server", "port", "catalog", "schema", "username", "password", "accessToken", "useSSL", "caFile"},
         {"server", "catalog", "schema"}}};
    return kinds;
}

const Parameters& DataSource::fields()
{
    static const Parameters all = [] {
        QStringList types;
        std::ranges::transform(sourceKinds(), std::back_inserter(types), &SourceKind::name);
        return Parameters{
            P::choice("srcType", "The kind of source.", types << "postgresql"),
            P::text("bucket", "The bucket's name."),
            P::text("accountName", "The storage account."),
            P::text("fileSystem", "Its container.").alias("container"),
            P::text("objectPath", "The folder in it. All of it if not given."),
            P::text("region", "That of the environment or the profile if not given."),
            P::text("endpoint", "The address of a service other than the provider's own."),
            P::text("dnsSuffix", "dfs.core.windows.net if not given."),
            P::text("server", "The host's name or address.").alias("host"),
            P::count("port", "The service's usual one if not given."),
            P::text("database", "The database's name."),
            P::text("catalog", "The catalog's name."),
            P::text("schema", "Whose tables to show. In PostgreSQL, public if not given."),
            P::text("username", "Your name on this computer if not given.").alias("user").alias("uid"),
            P::choice("credentials",
                      "Anonymous sends none. Instance asks the metadata service of this cloud machine.",
                      {"usual", "anonymous", "instance"}),
            P::text("awsCredentialsProfile", "A profile of the files in ~/.aws."),
            P::text("tenantId", "The directory of the application that signs in."),
            P::text("applicationId", "The application that signs in."),
            P::text("accessKeyId", "Else from AWS_ACCESS_KEY_ID or the profile.").hidden(),
            P::text("secretAccessKey", "Else from AWS_SECRET_ACCESS_KEY or the profile.").hidden(),
            P::text("sessionToken", "For temporary keys.").hidden(),
            P::text("accountKey", "Else from AZURE_STORAGE_KEY.").hidden(),
            P::text("sasToken", "Else from AZURE_STORAGE_SAS_TOKEN.").hidden(),
            P::text("clientSecret", "Else from AZURE_CLIENT_SECRET.").hidden(),
            P::text("password", "Else from ~/.pgpass, PGPASSWORD or TRINO_PASSWORD.").alias("pwd").hidden(),
            P::text("accessToken", "Else from TRINO_ACCESS_TOKEN.").hidden(),
            P::flag("useSSL", "Use TLS, which is verified. The default unless the server is this computer.",
                    {}),
            P::text("caFile", "A PEM file of the authorities to trust instead of the system's.")};
    }();
    return all;
}

Result<DataSource> DataSource::from(const QVariantMap& given)
{
    const QString type = given.value("srcType", "path").toString().replace("postgresql", "postgres");
    DataSource source(type == "path" ? QVariantMap() : QVariantMap{{"srcType", type}});
    const SourceKind& kind = source.kind();
    QVariantMap secrets;
    for (const auto& [field, value] : given.asKeyValueRange()) {
        const bool isSecret = findParameter(fields(), field)->secret;
        // As text, so that they are the same when they have been stored.
        const QString text = isSecret ? value.toString() : value.toString().trimmed();
        if (field == "srcType" || text.isEmpty())
            continue;
        if (!kind.fields.contains(field))
            return refuse("%1 does not go with srcType %2.", field, kind.name);
        if (field == "endpoint" || (field == "server" && !text.startsWith(u'/')))
            ARROW_RETURN_NOT_OK(checkAddress(field, text));
        if (field == "port" && value.toLongLong() > UINT16_MAX)
            return refuse("There is no port %1.", text);
        (isSecret ? secrets : source.m_values)[field] =
            field == "caFile" ? QFileInfo(text).absoluteFilePath() : text;
    }
    for (const QString& field : kind.needed) {
        if (!source.m_values.contains(field))
            return refuse("srcType %1 needs %2.", kind.name, field);
    }
    for (const auto& [field, value] : secrets.asKeyValueRange())
        source.remember(field, value.toString());
    return source;
}

const SourceKind& DataSource::kind() const
{
    const auto found = std::ranges::find(sourceKinds(), text("srcType"), &SourceKind::name);
    return found == sourceKinds().end() ? sourceKinds().front() : *found;
}

QUrl DataSource::address(const QString& field, int plainPort, int securePort) const
{
    QUrl url = urlOf(text(field)).adjusted(QUrl::RemovePath);
    const bool secure = url.scheme() == "https" ||
                        m_values.value("useSSL", url.scheme().isEmpty() && !isOnThisComputer(url)).toBool();
    url.setScheme(secure ? "https" : "http");
    url.setPort(m_values.value("port", url.port(secure ? securePort : plainPort)).toInt());
    return url;
}

bool isOnThisComputer(const QUrl& address)
{
    return address.host() == "localhost" || QHostAddress(address.host()).isLoopback();
}

} // namespace casement
