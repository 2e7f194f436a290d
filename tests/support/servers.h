#pragma once

#include "tests/support/sandbox.h"

namespace casement::test {

/// What tests/remote/servers.py has started: "FOLDER", "SECRET", or a port by its srcType. Empty without it.
QString served(const QString& what);
/// Fails a test that is run without them.
void requireServers();
/// The servers' own, for 127.0.0.1.
QString certificate();

/// Data rows with the column "engine": SQLite, and the others if they are running.
void addEngines();

/// The fields of a dataSource for a server, or for a relay to it at `port`. Without its secrets.
QString sourceFor(const QString& srcType, int port = 0);
QString secretsFor(const QString& srcType);

/// An empty schema of its own, as the caslib "db" of a sandbox.
class TestDatabase {
public:
    TestDatabase(Sandbox& box, QString engine);

    /// The statement that adds it as a caslib.
    QString caslib(const QString& name, int port = 0, const QString& more = {}) const;
    /// The rows in the manner of rowsOf(), or "error: " and the message. @ stands for the schema and its dot.
    QString sql(QString statement) const;

private:
    Sandbox& m_box;
    QString m_engine;
    QString m_schema;
};

} // namespace casement::test
