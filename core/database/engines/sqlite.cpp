#include "core/database/engines/sqliteconnection.h"
#include "core/database/engines/sqlitefunctions.h"

#include <QDateTime>
#include <QFileInfo>
#include <QRegularExpression>

#include <cmath>

namespace casement::db {
namespace {

using enum ColumnType;

bool mentions(const QString& declared, const char* words)
{
    return declared.contains(QRegularExpression(words, QRegularExpression::CaseInsensitiveOption));
}

/// For a column with no values. The first rules are those of SQLite's affinities.
ColumnType declaredType(const QString& declared)
{
    for (const auto& [words, type] : {std::pair{"INT", Int64},
                                      {"CHAR|CLOB|TEXT|^$", Varchar},
                                      {"BLOB", Varbinary},
                                      {"REAL|FLOA|DOUB|NUM|DEC", Double},
                                      {"TZ|WITH TIME ZONE", Instant},
                                      {"DATETIME|TIMESTAMP", DateTime},
                                      {"DATE", Date},
                                      {"TIME", Time}}) {
        if (mentions(declared, words))
            return type;
    }
    return Varchar;
}

/// The first that changes none of the values. Empty text is missing.
ColumnType heldType(int held)
{
    for (const auto& [holds, type] : {std::pair<int, ColumnType>{HeldInteger | HeldLongInteger, Int64},
                                      {HeldInteger | HeldReal, Double},
                                      {HeldDate, Date},
                                      {HeldTime, Time},
                                      {HeldDate | HeldDateTime, DateTime},
                                      {HeldInstant, Instant},
                                      {~HeldBlob, Varchar}}) {
        if ((held & ~holds) == 0)
            return type;
    }
    return Varbinary;
}

class Sqlite : public Database {
public:
    explicit Sqlite(QString file) : m_file(std::move(file)) {}

    QString server() const override { return m_file; }
    QVariantMap account() const override { return {{"file", m_file}}; }

    Result<ConnectionPtr> connect(Access access, Progress& progress) const override
    {
        return connectToSqlite(m_file, access, progress);
    }

    Result<QStringList> tables(Connection& connection) const override
    {
        return connection.askTexts(
            "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'");
    }

    Result<Connection::Answer> declarations(Connection& connection, const QString& table) const override
    {
        return connection.ask(
            fill("SELECT name, type FROM pragma_table_xinfo(%1) WHERE hidden <> 1", quoted(table)));
    }

    Result<QStringList> identity(Connection& connection, const QString& table) const override
    {
        ARROW_ASSIGN_OR_RAISE(
            const QStringList lacksRowid,
            connection.askTexts(
                fill("SELECT wr FROM pragma_table_list(%1) WHERE type = 'table'", quoted(table))));
        if (lacksRowid.value(0) != u'1')
            return QStringList(lacksRowid.size(), "_rowid_");
        ARROW_ASSIGN_OR_RAISE(
            QStringList key,
            connection.askTexts(
                fill("SELECT name FROM pragma_table_info(%1) WHERE pk > 0 ORDER BY pk", quoted(table))));
        for (QString& column : key)
            column = name(column);
        return key;
    }

    bool keepsRowsInOrder() const override { return true; }

    QString dataVersion() const override
    {
        QString version;
        for (const QFileInfo& file : {QFileInfo(m_file), QFileInfo(m_file + "-wal")})
            version +=
                fill("%1 %2 ", file.size(), file.size() > 0 ? file.lastModified().toMSecsSinceEpoch() : 0);
        return version;
    }

    int64_t estimatedRows(Connection& connection, const QString& table) const override
    {
        if (identity(connection, table).ValueOr(QStringList()).isEmpty())
            return -1;
        return connection.askCount("SELECT count(*) FROM " + relation(table)).ValueOr(-1);
    }

    QString survey(const QString& raw, const QString& declared) const override
    {
        return fill("held(%1, %2)", raw, mentions(declared, "DATE|TIME") ? 1 : 0);
    }

    SqlColumn column(const QString& raw, const QString& declared, const QVariant& findings) const override
    {
        const int held = findings.toInt() & ~HeldEmptyText;
        ColumnType type = held == 0 ? declaredType(declared) : heldType(held);
        if (type == Date && declaredType(declared) == DateTime)
            type = DateTime;
        const QString value = type == Varbinary  ? fill("CAST(%1 AS BLOB)", raw)
                              : type == Varchar  ? ((held & ~HeldText) == 0 ? raw : fill("as_text(%1)", raw))
                              : !isNumeric(type) ? fill("as_temporal(%1, %2)", raw, static_cast<int>(type))
                              : held == findings.toInt() ? raw
                                                         : fill("nullif(%1, '')", raw);
        return {.column = {.type = type},
                .declared = declared,
                .raw = raw,
                .value = value,
                .comparable = findings.isValid() && (held & HeldNul) == 0};
    }

    /// In double quotes, the name of a column that has gone would be taken for a text.
    QString name(const QString& text) const override { return quoted(text, u'`'); }
    QString relation(const QString& table) const override { return name(table); }

    QString typeName(ColumnType type) const override
    {
        return QStringList{
            "INTEGER", "REAL", "DATE", "TIME", "TIMESTAMP", "TIMESTAMPTZ", "TEXT", "BLOB"}[static_cast<int>(
            type)];
    }

    QString literal(const Value& value, ColumnType type) const override
    {
        if (isMissing(value))
            return "NULL";
        if (type == Double && std::isinf(std::get<double>(value)))
            return std::get<double>(value) < 0 ? "-9e999" : "9e999";
        const QString spelled = toQString(spell(value, holdsBytes(type) || type == Double ? type : Int64));
        return type == Varbinary ? u'x' + quoted(spelled)
               : type == Varchar ? quoted(spelled).replace(QChar(0), "' || char(0) || '")
                                 : spelled;
    }

    QString bytes(const QString& text) const override { return fill("as_utf8(%1)", text); }
    QString blanks(const QString& count) const override
    {
        return "coalesce(printf('%*s', " + count + ", ''), '')";
    }
    QString contains(const QString& text, const QString& part) const override
    {
        return fill("instr(%1, %2) > 0", text, part);
    }

    /// Its own LIKE ignores case.
    QString like(const QString& text, const QString& pattern) const override
    {
        QString glob;
        for (qsizetype at = 0; at < pattern.size(); ++at) {
            const bool escaped = pattern[at] == u'!';
            const QChar letter = pattern[escaped ? ++at : at];
            glob += !escaped && letter == u'%'             ? "*"
                    : !escaped && letter == u'_'           ? "?"
                    : QStringView(u"*?[").contains(letter) ? u'[' + QString(letter) + u']'
                                                           : QString(letter);
        }
        return fill("%1 GLOB %2", text, quoted(glob));
    }

    QString dayOf(const QString& timestamp, ColumnType) const override
    {
        return fill("(%1 / %2 - (%1 % %2 < 0))", timestamp, microsPerDay);
    }

    QString partOf(const QString& part, const QString& date) const override
    {
        return fill("CAST(strftime(%1, %2 * 86400, 'unixepoch') AS INTEGER)",
                    part == "year"    ? "'%Y'"
                    : part == "month" ? "'%m'"
                                      : "'%d'",
                    date);
    }

    /// sum() fails on overflow, where * and + go on with doubles.
    QString sumOfIntegers(const QString& value) const override
    {
        return fill("sum(%1 >> 32) * 4294967296 + sum(%1 & 4294967295)", value);
    }

    /// A table may otherwise replace or skip rows on a conflict.
    QString insertInto() const override { return "INSERT OR ABORT INTO"; }
    QString decimalType(int, int) const override { return {}; }

    /// A column keeps what it is given, unless its affinity makes a number or a double of that.
    Assigned assign(const SqlColumn& source, const SqlColumn& target) const override
    {
        const bool makesDoubles =
            !mentions(target.declared, "INT") && mentions(target.declared, "REAL|FLOA|DOUB");
        if (source.column.type == Int64 && makesDoubles)
            return {source.value, fill("CAST(%1 AS REAL) <> %1", source.value)};
        if (source.column.type == Varchar && !mentions(target.declared, "CHAR|CLOB|TEXT|BLOB|^$"))
            return {source.value, fill("CAST(%1 AS %2) = %1 AND as_text(CAST(%1 AS %2)) <> as_text(%1)",
                                       source.value, makesDoubles ? "REAL" : "NUMERIC")};
        return {source.column.type == Varchar ? source.value : source.raw};
    }

private:
    QString m_file;
};

} // namespace

DatabasePtr sqliteDatabase(const QString& file)
{
    return std::make_shared<Sqlite>(file);
}

} // namespace casement::db
