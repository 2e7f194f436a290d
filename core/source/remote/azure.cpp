#include "core/source/remote/filesystems.h"
#include "core/source/remote/objectvolume.h"

#include <QStandardPaths>

#include <arrow/filesystem/azurefs.h>

namespace casement {
namespace {

using arrow::fs::AzureOptions;

/// Not by the SDK's default chain, which asks the metadata service.
Status signIn(const DataSource& source, AzureOptions& options)
{
    const auto setting = [&](const char* field, const char* variable) {
        return source.values().value(field, qEnvironmentVariable(variable)).toString().toStdString();
    };
    const std::string application = setting("applicationId", "AZURE_CLIENT_ID");
    if (source.text("credentials") == "anonymous")
        return options.ConfigureAnonymousCredential();
    if (source.text("credentials") == "instance")
        return options.ConfigureManagedIdentityCredential(application);
    // Any that the user gave goes before the environment's.
    const bool given = std::ranges::any_of(
        secretsOf(source.kind()), [&](const QString& field) { return !source.secret(field).isEmpty(); });
    const auto secret = [&](const char* field, const char* variable) {
        return (given ? source.secret(field) : source.secret(field, {variable})).toStdString();
    };
    if (const std::string key = secret("accountKey", "AZURE_STORAGE_KEY"); !key.empty()) {
        return QByteArray::fromBase64Encoding(QByteArray::fromStdString(key),
                                              QByteArray::AbortOnBase64DecodingErrors) &&
                       key.size() % 4 == 0
                   ? options.ConfigureAccountKeyCredential(key)
                   : source.refusedSignIn(
                         phrase("The key for %1 is not one of Azure's, or not whole.", rootOf(source)));
    }
    if (const std::string token = secret("sasToken", "AZURE_STORAGE_SAS_TOKEN"); !token.empty())
        return options.ConfigureSASCredential(token.starts_with('?') ? token : '?' + token);
    if (const std::string password = secret("clientSecret", "AZURE_CLIENT_SECRET"); !password.empty())
        return options.ConfigureClientSecretCredential(setting("tenantId", "AZURE_TENANT_ID"), application,
                                                       password);
    if (!QStandardPaths::findExecutable("az").isEmpty() && source.text("endpoint").isEmpty())
        return options.ConfigureCLICredential();
    return source.refusedSignIn(phrase(
        "There is no key or token for %1, and no Azure command line to sign in with.", rootOf(source)));
}

} // namespace

Result<FileSystemPtr> connectToAzure(const DataSource& source)
{
    AzureOptions options;
    options.account_name = source.text("accountName").toStdString();
    const QUrl endpoint = source.address("endpoint");
    options.blob_storage_scheme = options.dfs_storage_scheme = endpoint.scheme().toStdString();
    if (!endpoint.host().isEmpty()) {
        options.blob_storage_authority = options.dfs_storage_authority = endpoint.authority().toStdString();
    } else if (QString suffix = source.text("dnsSuffix"); !suffix.isEmpty()) {
        const std::string cloud = suffix.remove("dfs.").remove("blob.").toStdString();
        options.blob_storage_authority = ".blob." + cloud;
        options.dfs_storage_authority = ".dfs." + cloud;
    }
    options.background_writes = false;
    ARROW_RETURN_NOT_OK(signIn(source, options));
    return arrow::fs::AzureFileSystem::Make(options);
}

} // namespace casement
