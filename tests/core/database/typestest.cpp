#include "tests/support/servers.h"

using namespace casement;
using namespace casement::test;

/// Each engine's own types arrive exact, or else as text.
class TypesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aColumnArrives_data()
    {
        for (const char* name : {"engine", "declared", "values", "type", "rows"})
            QTest::addColumn<QString>(name);
        const auto add = [](const QString& engines, const QString& declared, const QString& values,
                            const QString& type, const QString& rows) {
            for (const QString& engine : engines.split(u' ')) {
                if (engine == "sqlite" || !served(engine).isEmpty())
                    QTest::newRow(qPrintable(engine + u' ' + declared + u' ' + values))
                        << engine << declared << values << type << rows;
            }
        };
        add("sqlite", "integer", "1|''|9223372036854775807", "int64", "1; ; 9223372036854775807");
        add("sqlite", "numeric", "1|0.1", "double", "1.0; 0.1");
        add("sqlite", "numeric", "9007199254740993|0.30000000000000004", "varchar",
            "9007199254740993; 0.30000000000000004");
        add("sqlite", "integer", "1|'n/a'", "varchar", "1; n/a");
        add("sqlite", "text", "'2024-01-31'|'007'", "varchar", "2024-01-31; 007");
        add("sqlite", "date", "'2024-01-31'|''", "date", "2024-01-31; ");
        add("sqlite", "date", "'2024-01-31'|'2023-02-30'", "varchar", "2024-01-31; 2023-02-30");
        add("sqlite", "date", "'03/04/2024'", "varchar", "03/04/2024");
        add("sqlite", "datetime", "'2024-01-31'|'2024-01-31T10:00:00.5'", "datetime",
            "2024-01-31 00:00:00; 2024-01-31 10:00:00.500");
        add("sqlite", "", "x'00ff'|'a'", "varbinary", "00ff; 61");
        add("sqlite postgres trino", "bigint", "NULL", "int64", "");
        add("postgres trino", "decimal(12,2)", "1234567890.12|-0.1", "double", "1234567890.12; -0.1");
        add("postgres trino", "decimal(38,2)", "1234567890.12|DECIMAL '100000000000000000000'", "double",
            "1234567890.12; 1e+20");
        add("postgres trino", "decimal(38,2)", "12345678901234567.89|1", "varchar",
            "12345678901234567.89; 1.00");
        add("postgres trino", "decimal(38,0)", "9223372036854775807|-1", "int64", "9223372036854775807; -1");
        add("postgres trino", "decimal(38,0)", "DECIMAL '9223372036854775808'|1", "varchar",
            "9223372036854775808; 1");
        add("postgres", "numeric", "9007199254740993|2.00", "int64", "9007199254740993; 2");
        add("postgres", "numeric", "0.00001|-0.5|10000|-100000000.0001|0", "double",
            "0.00001; -0.5; 10000.0; -100000000.0001; 0.0");
        add("postgres", "smallint", "-32768|7", "int64", "-32768; 7");
        add("postgres", "date", "'0001-01-01'|'9999-12-31'", "date", "0001-01-01; 9999-12-31");
        add("postgres", "timestamp", "'1899-12-31 23:59:59.5'", "datetime", "1899-12-31 23:59:59.500");
        add("sqlite postgres", "text", "'a\\b'|'\\N'|'\\.'|'c\td\r\ne'", "varchar",
            "a\\b; \\N; \\.; c\td\r\ne");
        add("postgres", "bytea", "'\\x005cff'", "varbinary", "005cff");
        add("postgres", "numeric", "1.5|'NaN'", "double", "1.5; ");
        add("postgres trino", "double precision",
            "CAST('NaN' AS double precision)|CAST('-Infinity' AS double precision)", "double", "; -inf");
        add("postgres trino", "real", "0.5", "double", "0.5");
        add("postgres trino", "boolean", "true|NULL", "varchar", "true; ");
        add("postgres", "date", "'2024-01-31'|'infinity'", "varchar", "2024-01-31; infinity");
        add("postgres", "time", "'24:00'", "varchar", "24:00:00");
        add("postgres trino", "timestamp(6) with time zone",
            "CAST('2024-01-31 01:00:00.000001 +02:00' AS timestamp(6) with time zone)", "datetime",
            "2024-01-30 23:00:00.000001Z");
        add("trino", "timestamp(9)", "TIMESTAMP '2024-01-31 01:00:00.000001000'", "datetime",
            "2024-01-31 01:00:00.000001");
        add("trino", "timestamp(9)", "TIMESTAMP '2024-01-31 01:00:00.000000001'", "varchar",
            "2024-01-31 01:00:00.000000001");
        add("postgres", "integer[]", "ARRAY[1, 2]", "varchar", "{1,2}");
        add("trino", "array(integer)", "ARRAY[1, 2]", "varchar", "[1,2]");
        add("postgres trino", "uuid", "CAST('12151fd2-7586-11e9-8f9e-2a86e4085a59' AS uuid)", "varchar",
            "12151fd2-7586-11e9-8f9e-2a86e4085a59");
    }

    void aColumnArrives()
    {
        QFETCH(QString, engine);
        QFETCH(QString, declared);
        QFETCH(QString, values);
        QFETCH(QString, type);
        QFETCH(QString, rows);
        Sandbox box;
        const TestDatabase database(box, engine);
        QCOMPARE(database.sql("CREATE TABLE @t (id integer, v " + declared + u')'), "");
        int id = 0;
        for (const QString& value : values.split(u'|'))
            QCOMPARE(database.sql("INSERT INTO @t VALUES (" + toQString(++id) + ", " + value + u')'), "");
        const QString fetch = " sortBy='id' fetchVars='v' index=false;";
        QCOMPARE(box.run("loadTable caslib='db' path='t'; fetch table='t'" + fetch), rows);
        QCOMPARE(columnsOf(*box.table("t")), "id:int64 v:" + type);
        QCOMPARE(box.run("loadTable caslib='db' path='t' inPlace=true casOut='there'; fetch table='there'" +
                         fetch),
                 rows);
        for (const QString script :
             {"numRows table={name='%1' where='v is missing'};", "freq table='%1' inputs='v';"})
            QCOMPARE(box.run(script.arg("there")), box.run(script.arg("t")));
        QCOMPARE(
            box.run("save table='t' caslib='db' name='u'; loadTable caslib='db' path='u'; fetch table='u'" +
                    fetch),
            rows);
    }

    void aTableThatHasChangedGivesNoWrongAnswer_data() { addEngines(); }

    void aTableThatHasChangedGivesNoWrongAnswer()
    {
        QFETCH(QString, engine);
        Sandbox box;
        const TestDatabase database(box, engine);
        box.put("one", "v\n1\n");
        box.put("text", "v\nten\n");
        QCOMPARE(
            box.run("save table='one' caslib='db' name='t'; loadTable caslib='db' path='t' inPlace=true;"),
            "");
        VERIFY_HAS(box.run("save table='text' caslib='db' name='t' replace=true; numRows table={name='t' "
                           "where='v > 5'};"),
                   "have changed");
        VERIFY_HAS(
            box.run("loadTable caslib='db' path='t' inPlace=true casOut='u' where='upcase(v) = \"TEN\"';"),
            "cannot evaluate");
        if (engine == "trino")
            return;
        // Here a column's type depends on its values.
        QCOMPARE(database.sql("CREATE TABLE @loose (v numeric)"), "");
        QCOMPARE(database.sql("INSERT INTO @loose VALUES (1), (9)"), "");
        box.put("half", "v\n2.1\n2.5\n");
        QCOMPARE(
            box.run("loadTable caslib='db' path='loose' inPlace=true; loadTable caslib='db' path='loose' "
                    "inPlace=true casOut='twin';"
                    "append source='half' target='loose'; numRows table={name='loose' where='v > 2.2'};"),
            "2");
        VERIFY_HAS(box.run("numRows table={name='twin' where='v > 2.2'};").toLower(), "load it again");
        QCOMPARE(database.sql("CREATE TABLE @wide AS SELECT CAST(9007199254740993 AS numeric) AS v"), "");
        QCOMPARE(
            box.run("loadTable caslib='db' path='wide' where='v > 9007199254740992'; fetch table='wide';"),
            "1|9007199254740993");
    }

    void sqliteKeepsItsRowsAndTheirOrder()
    {
        Sandbox box;
        const TestDatabase database(box, "sqlite");
        for (const char* statement :
             {"CREATE TABLE t (a UNIQUE ON CONFLICT REPLACE, b)", "INSERT INTO t VALUES (3, 'x'), (1, 'y')",
              "CREATE TABLE Éa (a)", "CREATE TABLE éa (a)"})
            QCOMPARE(database.sql(statement), "");
        box.put("clash", "a,b\n7,new\n1,new\n");
        VERIFY_HAS(box.run("loadTable caslib='db' path='t' inPlace=true; append source='clash' target='t';"),
                   "UNIQUE");
        QCOMPARE(box.run("loadTable caslib='db' path='t' vars='a' casOut='a'; fetch table='a' index=false;"),
                 "3; 1");
        VERIFY_HAS(box.run("save table='clash' caslib='db' name='ÉA' replace=true;"), "Several tables");
    }

    void aFileThatIsNoDatabase()
    {
        Sandbox box;
        const QString path = box.write("a.csv", QByteArray("a,b\n1,2\n").repeated(200));
        VERIFY_HAS(box.run("caslib db dataSource='sqlite' path='" + path + "'; fileInfo;"), "not a database");
        VERIFY_HAS(box.run("caslib other dataSource='sqlite' path='" + box.path("none.db") + "';"),
                   "There is no database file");
    }
};

QTEST_GUILESS_MAIN(TypesTest)
#include "typestest.moc"
