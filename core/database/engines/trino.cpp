#include "core/database/engines/standardsql.h"
#include "core/database/engines/trinoconnection.h"

namespace casement::db {
namespace {

using enum ColumnType;

class Trino : public StandardSql {
public:
    using StandardSql::StandardSql;

    QString server() const override { return TrinoConnection::addressOf(source()).authority(); }

    Result<ConnectionPtr> connect(Access, Progress& progress) const override
    {
        auto connection = std::make_unique<TrinoConnection>(source(), progress);
        ARROW_RETURN_NOT_OK(connection->prepare());
        return connection;
    }

    bool retriesByItself() const override { return true; }

    Result<QStringList> tables(Connection& connection) const override
    {
        return connection.askTexts("SHOW TABLES FROM " + schema());
    }

    Result<Connection::Answer> declarations(Connection& connection, const QString& table) const override
    {
        return connection.ask("SHOW COLUMNS FROM " + relation(table));
    }

    Result<QStringList> identity(Connection&, const QString&) const override { return QStringList(); }

    int64_t estimatedRows(Connection& connection, const QString& table) const override
    {
        constexpr int rowCountColumn = 4;
        for (const QVariantList& row :
             connection.ask("SHOW STATS FOR " + relation(table)).ValueOr(Connection::Answer())) {
            if (!row.value(rowCountColumn).isNull())
                return row[rowCountColumn].toLongLong();
        }
        return -1;
    }

    QString relation(const QString& table) const override { return schema() + u'.' + name(table); }

    QString fetched(const QString& value, ColumnType type) const override
    {
        return type == Instant ? fill("CAST(%1 AT TIME ZONE 'UTC' AS timestamp(6))", value) : value;
    }

    QString bytes(const QString& text) const override { return fill("to_utf8(%1)", text); }
    QString blanks(const QString& count) const override { return fill("rpad('', %1, ' ')", count); }
    QString sumOfIntegers(const QString& value) const override
    {
        return fill("sum(CAST(%1 AS decimal(38,0)))", value);
    }
    QString slice(int64_t first, int64_t count) const override
    {
        return fill("OFFSET %1 LIMIT %2", first, count);
    }

    /// Few of its connectors have them.
    bool hasTransactions() const override { return false; }
    QString decimalType(int precision, int scale) const override
    {
        return fill("decimal(%1,%2)", precision, scale);
    }

private:
    QString schema() const { return name(source().text("catalog")) + u'.' + name(source().text("schema")); }

    QString textLiteral(const QString& text) const override { return quoted(text); }
    QString fromHex(const QString& hex) const override { return fill("from_hex(%1)", hex); }

    QString asText(const QString& raw, const Declared& declared) const override
    {
        if (declared.name == "varchar")
            return raw;
        return fill(declared.name == "json" || declared.name.contains(u'(') ? "json_format(CAST(%1 AS json))"
                                                                            : "CAST(%1 AS varchar)",
                    raw);
    }

    QString isNumber(const QString& raw, const Declared& declared) const override
    {
        return declared.isDecimal ? QString() : fill("NOT is_nan(%1)", raw);
    }

    /// It has times finer than microseconds.
    QString fits(const QString& raw, const Declared& declared) const override
    {
        return declared.precision > 6 && !holdsBytes(declared.type)
                   ? fill("CAST(%1 AS %2) = %1", raw, typeName(declared.type))
                   : QString();
    }
};

} // namespace

DatabasePtr trinoDatabase(const DataSource& source)
{
    return std::make_shared<Trino>(source);
}

} // namespace casement::db
