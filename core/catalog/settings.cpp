#include "core/catalog/settings.h"

#include "core/catalog/storedjson.h"

#include <QDir>

namespace casement {
namespace {

QString fileIn(const QString& home)
{
    return QDir(home).filePath("settings.json");
}

Result<MemoryPolicy> withTyped(const MemoryPolicy& policy, const QVariantMap& settings)
{
    ARROW_ASSIGN_OR_RAISE(const QVariantMap checked, checkArguments(settings, settingParameters()));
    return withSettings(policy, {checked, settingParameters()});
}

} // namespace

const Parameters& settingParameters()
{
    static const Parameters parameters{
        Parameter::count("memoryBudget",
                         "How much memory tables may take, such as 8G. Beyond it they go to the cache."),
        Parameter::text("cacheFolder", "Where the cache is. Choose a fast local disk.")};
    return parameters;
}

Result<MemoryPolicy> withSettings(MemoryPolicy policy, const Arguments& settings)
{
    if (settings.has("memoryBudget")) {
        policy.budget = settings.count("memoryBudget");
        if (policy.budget < (1 << 20))
            return refuse("memoryBudget is %1 bytes. Give it a unit, as in 8G or 500M.", policy.budget);
    }
    if (settings.has("cacheFolder")) {
        policy.cacheFolder = QDir(settings.text("cacheFolder")).absolutePath();
        if (!QDir(policy.cacheFolder).exists())
            return refuse("cacheFolder: There is no folder %1.", policy.cacheFolder);
    }
    return policy;
}

Result<QVariantMap> readSettings(const QString& home)
{
    ARROW_ASSIGN_OR_RAISE(const QByteArray bytes, readStored(fileIn(home)));
    ARROW_ASSIGN_OR_RAISE(QJsonObject object, bytes.isEmpty() ? QJsonObject() : parseStored(bytes));
    object.remove("formatVersion");
    return object.toVariantMap();
}

Status writeSettings(const QString& home, const QVariantMap& settings)
{
    ARROW_ASSIGN_OR_RAISE(const MemoryPolicy policy, withTyped(MemoryPolicy::usual(home), settings));
    ARROW_RETURN_NOT_OK(replaceStored(fileIn(home), QJsonObject::fromVariantMap(settings)));
    setMemoryPolicy(policy);
    return Status::OK();
}

Status applySettings(const QString& home)
{
    MemoryPolicy policy = MemoryPolicy::usual(home);
    const auto use = [&](const QVariantMap& settings) { return withTyped(policy, settings).Value(&policy); };
    // A fault in one leaves the other in effect.
    const Result<QVariantMap> stored = readSettings(home);
    Status status = within(fileIn(home), stored.ok() ? use(*stored) : stored.status());
    constexpr const char* variable = "CASEMENT_MEMORY_BUDGET";
    if (!qEnvironmentVariableIsEmpty(variable))
        status &= within(variable, use({{"memoryBudget", qEnvironmentVariable(variable)}}));
    setMemoryPolicy(policy);
    return status;
}

} // namespace casement
