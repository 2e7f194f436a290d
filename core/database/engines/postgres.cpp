#include "core/database/engines/postgresconnection.h"
#include "core/database/engines/standardsql.h"

namespace casement::db {
namespace {

using enum ColumnType;

class Postgres : public StandardSql {
public:
    using StandardSql::StandardSql;

    QString server() const override
    {
        const QString port = source().text("port");
        return source().text("server") + (port.isEmpty() ? port : u':' + port) + u'/' +
               source().text("database");
    }

    Result<ConnectionPtr> connect(Access, Progress& progress) const override
    {
        return connectToPostgres(source(), server(), progress);
    }

    Result<QStringList> tables(Connection& connection) const override
    {
        return connection.askTexts(fill("SELECT relname FROM pg_class WHERE relnamespace = %1::regnamespace "
                                        "AND relkind IN ('r', 'p', 'v', 'm', 'f')",
                                        textLiteral(schema())));
    }

    Result<Connection::Answer> declarations(Connection& connection, const QString& table) const override
    {
        return connection.ask(fill("SELECT attname, CASE WHEN typtype = 'd' THEN format_type(typbasetype, "
                                   "typtypmod) ELSE format_type(atttypid, atttypmod) END "
                                   "FROM pg_attribute JOIN pg_type t ON t.oid = atttypid WHERE attrelid = %1 "
                                   "AND attnum > 0 AND NOT attisdropped ORDER BY attnum",
                                   classOf(table)));
    }

    Result<QStringList> identity(Connection& connection, const QString& table) const override
    {
        ARROW_ASSIGN_OR_RAISE(
            const QStringList key,
            connection.askTexts(
                fill("SELECT quote_ident(attname) FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND "
                     "attnum = ANY(indkey) "
                     "WHERE indrelid = %1 AND indisprimary ORDER BY array_position(indkey::int2[], attnum)",
                     classOf(table))));
        if (!key.isEmpty())
            return key;
        return connection.askTexts(fill("SELECT unnest(ARRAY['tableoid', 'ctid']) FROM pg_class WHERE oid = "
                                        "%1 AND relkind IN ('r', 'p', 'm')",
                                        classOf(table)));
    }

    int64_t estimatedRows(Connection& connection, const QString& table) const override
    {
        return connection.askCount("SELECT reltuples::bigint FROM pg_class WHERE oid = " + classOf(table))
            .ValueOr(-1);
    }

    QString relation(const QString& table) const override { return schema() + u'.' + name(table); }

    QString typeName(ColumnType type) const override
    {
        return type == Varbinary ? "bytea" : type == Varchar ? "text" : StandardSql::typeName(type);
    }

    QString bytes(const QString& text) const override { return fill("convert_to(%1, 'UTF8')", text); }
    QString blanks(const QString& count) const override { return fill("repeat(' ', %1)", count); }
    QString sumOfIntegers(const QString& value) const override { return fill("sum(%1)", value); }

    Status checkName(const QString& text) const override
    {
        return text.toUtf8().size() < 64
                   ? Status::OK()
                   : refuse("PostgreSQL would cut the name %1 to 63 bytes. Choose a shorter one.",
                            excerpt(text));
    }

    QString decimalType(int precision, int scale) const override
    {
        return fill("numeric(%1,%2)", precision, scale);
    }

private:
    QString schema() const { return name(source().values().value("schema", "public").toString()); }
    QString classOf(const QString& table) const { return textLiteral(relation(table)) + "::regclass"; }

    /// In the form that means the same under every setting. The server refuses a NUL.
    QString textLiteral(const QString& text) const override
    {
        return u'E' + quoted(text).replace(u'\\', "\\\\").replace(QChar(0), "\\000");
    }
    QString fromHex(const QString& hex) const override { return fill("decode(%1, 'hex')", hex); }
    QString asText(const QString& raw, const Declared&) const override
    {
        return fill(R"((CAST(%1 AS text) COLLATE "C"))", raw);
    }
    QString isNumber(const QString& raw, const Declared&) const override { return raw + " <> 'NaN'"; }

    /// It has infinite dates, and years before 1 and after 9999.
    QString fits(const QString& raw, const Declared& declared) const override
    {
        return declared.type == Time ? raw + " < '24:00'"
               : declared.type == Date || isTimestamp(declared.type)
                   ? fill("%1 >= '0001-01-01' AND %1 < '10000-01-01'", raw)
                   : QString();
    }
};

} // namespace

DatabasePtr postgresDatabase(const DataSource& source)
{
    return std::make_shared<Postgres>(source);
}

} // namespace casement::db
