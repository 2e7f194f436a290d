#pragma once

#include "core/base/parameters.h"

#include <QUrl>

namespace casement {

struct SourceKind {
    enum Holds { Folder, Objects, Tables };

    /// Its srcType.
    QString name;
    const char* title;
    Holds holds;
    /// The fields of a dataSource that it takes, the most used first.
    QStringList fields;
    QStringList needed;
};

/// A folder on this computer is the first.
const std::vector<SourceKind>& sourceKinds();

/// What kind of source a caslib has, and how it is reached. It holds no secrets, and so can be stored.
class DataSource {
public:
    DataSource() = default;
    /// From values().
    explicit DataSource(QVariantMap values) : m_values(std::move(values)) {}

    static const Parameters& fields();
    /// From checked fields. Their secrets are kept in memory until the program quits, for this source only.
    static Result<DataSource> from(const QVariantMap& given);

    bool operator==(const DataSource&) const = default;

    /// Empty for a folder on this computer.
    const QVariantMap& values() const { return m_values; }
    const SourceKind& kind() const;
    bool is(const char* srcType) const { return kind().name == srcType; }
    QString text(const QString& field) const { return m_values.value(field).toString(); }

    /// The scheme, host and port of a field such as "server". TLS is the default beyond this computer.
    QUrl address(const QString& field, int plainPort = -1, int securePort = -1) const;

    /// The one given, or else that of the first environment variable that is set.
    QString secret(const QString& field, std::initializer_list<const char*> variables = {}) const;
    void remember(const QString& field, const QString& secret) const;
    /// An error that signing in may mend.
    Status refusedSignIn(const QString& message) const;

private:
    QVariantMap m_values;
};

/// Null unless the error came from refusedSignIn().
const DataSource* wantsSignIn(const Status& status);
/// The secrets to ask for.
QStringList secretsOf(const SourceKind& kind);
bool isOnThisComputer(const QUrl& address);
/// A library's or a server's message, on one line and without any secret that has been used.
QString withoutSecrets(QString message);

} // namespace casement
