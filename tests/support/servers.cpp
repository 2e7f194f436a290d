#include "tests/support/servers.h"

#include "core/base/names.h"
#include "core/database/database.h"

namespace casement::test {

QString served(const QString& what)
{
    return qEnvironmentVariable(qPrintable("SERVERS_" + what.toUpper()));
}

void requireServers()
{
    QVERIFY2(!served("SECRET").isEmpty(), "./dev test-remote starts the servers that this needs.");
}

QString certificate()
{
    return served("FOLDER") + "/cert.pem";
}

void addEngines()
{
    QTest::addColumn<QString>("engine");
    for (const QString engine : {"sqlite", "postgres", "trino"}) {
        if (engine == "sqlite" || !served(engine).isEmpty())
            QTest::newRow(qPrintable(engine)) << engine;
    }
}

QString sourceFor(const QString& srcType, int port)
{
    static const QMap<QString, QString> fields{
        {"s3", "endpoint='%1' bucket='tests'"},
        {"adls", "endpoint='%1' accountName='casement' fileSystem='tests'"},
        {"postgres", "server='%1' database='postgres' username='casement'"},
        {"trino", "server='%1' username='casement'"}};
    return "srcType='" + srcType + "' " +
           fields[srcType].arg("127.0.0.1:" + (port > 0 ? toQString(port) : served(srcType))) + u' ';
}

QString secretsFor(const QString& srcType)
{
    return QString(srcType == "s3"     ? "accessKeyId='casement' secretAccessKey='%1' "
                   : srcType == "adls" ? "accountKey='%1' "
                                       : "password='%1' ")
        .arg(served("SECRET"));
}

TestDatabase::TestDatabase(Sandbox& box, QString engine)
    : m_box(box), m_engine(std::move(engine)), m_schema(u's' + newId())
{
    QCOMPARE(m_box.run(caslib("db")), "");
    if (m_engine != "sqlite")
        QCOMPARE(sql((m_engine == "trino" ? "CREATE SCHEMA memory." : "CREATE SCHEMA ") + m_schema), "");
}

QString TestDatabase::caslib(const QString& name, int port, const QString& more) const
{
    if (m_engine == "sqlite")
        return QString("addCaslib name='%1' dataSource='sqlite' path='%2' createDirectory=true "
                       "activeOnAdd=false;")
            .arg(name, m_box.path("test.db"));
    return QString("addCaslib name='%1' dataSource={%2 schema='%3' %4} activeOnAdd=false;")
        .arg(name,
             sourceFor(m_engine, port) + (m_engine == "trino" ? "catalog='memory'" : secretsFor(m_engine)),
             m_schema, more);
}

QString TestDatabase::sql(QString statement) const
{
    Progress progress;
    statement.replace(u'@', m_engine == "sqlite" ? QString()
                                                 : (m_engine == "trino" ? "memory." : "") + m_schema + u'.');
    const auto ask = [&]() -> Result<db::Connection::Answer> {
        ARROW_ASSIGN_OR_RAISE(
            const db::ConnectionPtr connection,
            m_box.catalog().state()->findCaslib("db")->database()->connect(db::Database::Writing, progress));
        return connection->ask(statement);
    };
    const Result<db::Connection::Answer> answer = ask();
    if (!answer.ok())
        return "error: " + messageOf(answer.status());
    QStringList rows;
    for (const QVariantList& row : statement.startsWith("SELECT") ? *answer : db::Connection::Answer())
        rows.append(QVariant(row).toStringList().join(u'|'));
    return rows.join("; ");
}

} // namespace casement::test
