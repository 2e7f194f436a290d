#include "core/base/system.h"
#include "core/source/remote/calls.h"
#include "core/source/remote/filesystems.h"
#include "core/source/remote/objectvolume.h"

#include <arrow/filesystem/s3fs.h>
#include <aws/core/auth/AWSCredentialsProvider.h>
#include <aws/core/auth/SSOCredentialsProvider.h>
#include <aws/core/config/AWSProfileConfigLoader.h>
#include <aws/core/internal/AWSHttpResourceClient.h>

namespace casement {
namespace {

using Provider = std::shared_ptr<Aws::Auth::AWSCredentialsProvider>;

/// The SDK would ask the metadata service even for a region. This runs before there are other threads.
void keepFromMetadataService()
{
    qputenv("AWS_EC2_METADATA_DISABLED", "true");
}
Q_COREAPP_STARTUP_FUNCTION(keepFromMetadataService)

Status startSdk()
{
    qAddPostRoutine([] {
        waitForCalls();
        std::ignore = arrow::fs::EnsureS3Finalized();
    });
    return arrow::fs::InitializeS3(
        {.log_level = arrow::fs::S3LogLevel::Off, .install_sigpipe_handler = true});
}

std::string firstOf(const QStringList& choices)
{
    const auto found = std::ranges::find_if(choices, [](const QString& choice) { return !choice.isEmpty(); });
    return found == choices.end() ? std::string() : found->toStdString();
}

/// The SDK's own chain of these ends with the metadata service.
std::vector<Provider> providersFor(const DataSource& source, const std::string& profile)
{
    using namespace Aws::Auth;
    if (source.text("credentials") == "instance") {
        const std::string service =
            firstOf({qEnvironmentVariable("AWS_EC2_METADATA_SERVICE_ENDPOINT"), "http://169.254.169.254"});
        return {std::make_shared<InstanceProfileCredentialsProvider>(
            std::make_shared<Aws::Config::EC2InstanceProfileConfigLoader>(
                std::make_shared<Aws::Internal::EC2MetadataClient>(service.c_str())))};
    }
    std::vector<Provider> providers{std::make_shared<SimpleAWSCredentialsProvider>(
        source.secret("accessKeyId").toStdString(), source.secret("secretAccessKey").toStdString(),
        source.secret("sessionToken").toStdString())};
    if (source.text("awsCredentialsProfile").isEmpty())
        providers.push_back(std::make_shared<EnvironmentAWSCredentialsProvider>());
    providers.insert(providers.end(),
                     {std::make_shared<ProfileConfigFileAWSCredentialsProvider>(profile.c_str()),
                      std::make_shared<ProcessCredentialsProvider>(profile),
                      std::make_shared<SSOCredentialsProvider>(profile)});
    return providers;
}

Status signIn(const DataSource& source, const std::string& profile, arrow::fs::S3Options& options)
{
    options.ConfigureAnonymousCredentials();
    if (source.text("credentials") == "anonymous")
        return Status::OK();
    for (const Provider& provider : providersFor(source, profile)) {
        if (!provider->GetAWSCredentials().IsEmpty()) {
            options.credentials_provider = provider;
            options.credentials_kind = arrow::fs::S3CredentialsKind::Default;
            return Status::OK();
        }
    }
    if (source.text("credentials") == "instance")
        return refuse("This machine's metadata service gave no credentials for %1.", rootOf(source));
    return source.refusedSignIn(phrase("There are no keys for %1, in the environment or in the AWS profile "
                                       "%2. For a public bucket, set credentials to anonymous.",
                                       rootOf(source), profile));
}

} // namespace

Result<FileSystemPtr> connectToS3(const DataSource& source)
{
    static const Status started = startSdk();
    ARROW_RETURN_NOT_OK(started);
    const std::string profile =
        firstOf({source.text("awsCredentialsProfile"), toQString(Aws::Auth::GetConfigProfileName())});
    const auto configured = [&](const char* key) {
        return toQString(Aws::Config::GetCachedConfigValue(profile, key));
    };
    arrow::fs::S3Options options;
    ARROW_RETURN_NOT_OK(signIn(source, profile, options));
    options.region = firstOf({source.text("region"), qEnvironmentVariable("AWS_REGION"),
                              qEnvironmentVariable("AWS_DEFAULT_REGION"), configured("region"), "us-east-1"});
    const QUrl endpoint = source.address("endpoint");
    options.scheme = endpoint.scheme().toStdString();
    options.endpoint_override =
        endpoint.host().isEmpty() ? std::string() : endpoint.authority().toStdString();
    options.tls_ca_file_path = firstOf({source.text("caFile"), qEnvironmentVariable("AWS_CA_BUNDLE"),
                                        configured("ca_bundle"), systemCertificates()});
    options.connect_timeout = 10;
    options.request_timeout = 30;
    options.retry_strategy = arrow::fs::S3RetryStrategy::GetAwsDefaultRetryStrategy(4);
    options.background_writes = false;
    options.allow_delayed_open = true;
    return arrow::fs::S3FileSystem::Make(options);
}

} // namespace casement
