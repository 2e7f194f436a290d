#pragma once

#include "core/database/connection.h"
#include "core/source/remote/datasource.h"
#include "core/table/value.h"

namespace casement::db {

/// What goes into a column of another table.
struct Assigned {
    QString value;
    /// True of the rows in which it would not be kept as it is. Empty if there can be none.
    QString changes;
};

/// One schema of a database: how to reach it, and its dialect of SQL. It holds no connection, and is safe on
/// any thread. Names and values enter SQL only through name() and literal().
class Database {
public:
    enum Access { Reading, Writing };

    /// `file` is SQLite's.
    static std::shared_ptr<const Database> of(const DataSource& source, const QString& file);
    virtual ~Database() = default;

    /// For messages.
    virtual QString server() const = 0;
    /// The same for all schemas that one statement can reach.
    virtual QVariantMap account() const = 0;
    virtual Result<ConnectionPtr> connect(Access access, Progress& progress) const = 0;
    /// Runs `work`, and again if the line breaks.
    Status read(Progress& progress, const std::function<Status(Connection&)>& work) const;
    /// tables(), through a connection of its own.
    Result<QStringList> tableNames(Progress& progress) const;
    /// Its connections outlast a broken line.
    virtual bool retriesByItself() const { return false; }

    // What it holds
    virtual Result<QStringList> tables(Connection& connection) const = 0;
    /// Rows of a name and a declared type.
    virtual Result<Connection::Answer> declarations(Connection& connection, const QString& table) const = 0;
    /// What tells all rows apart and orders them quickly, if anything does.
    virtual Result<QStringList> identity(Connection& connection, const QString& table) const = 0;
    /// Whether the order of identity() costs nothing.
    virtual bool keepsRowsInOrder() const { return false; }
    /// Something that changes with the data, where any change may alter a column's type.
    virtual QString dataVersion() const { return {}; }
    /// -1 if the server cannot tell without counting.
    virtual int64_t estimatedRows(Connection& connection, const QString& table) const = 0;
    /// An aggregate whose result settles a column's type, or nothing if the declared one does.
    virtual QString survey(const QString& raw, const QString& declared) const = 0;
    /// All but its name. Without `findings` it has the likeliest type.
    virtual SqlColumn column(const QString& raw, const QString& declared, const QVariant& findings) const = 0;

    // Its spellings
    virtual QString name(const QString& text) const;
    virtual QString relation(const QString& table) const = 0;
    virtual QString typeName(ColumnType type) const = 0;
    /// To compare with a column's `value`.
    virtual QString literal(const Value& value, ColumnType type) const = 0;
    /// What to select, for decode() to get the value.
    virtual QString fetched(const QString& value, ColumnType) const { return value; }
    /// Text as UTF-8, which every server orders byte by byte.
    virtual QString bytes(const QString& text) const = 0;
    virtual QString blanks(const QString& count) const = 0;
    virtual QString contains(const QString& text, const QString& part) const = 0;
    /// The pattern's escape character is !.
    virtual QString like(const QString& text, const QString& pattern) const = 0;
    virtual QString dayOf(const QString& timestamp, ColumnType type) const = 0;
    /// "year", "month" or "day".
    virtual QString partOf(const QString& part, const QString& date) const = 0;
    /// It does not overflow.
    virtual QString sumOfIntegers(const QString& value) const = 0;
    virtual QString slice(int64_t first, int64_t count) const
    {
        return QString("LIMIT %1 OFFSET %2").arg(count).arg(first);
    }

    // Writing
    virtual bool hasTransactions() const { return true; }
    virtual QString insertInto() const { return "INSERT INTO"; }
    virtual Status checkName(const QString&) const { return Status::OK(); }
    /// The type for decimals that keeps them exact, or nothing.
    virtual QString decimalType(int precision, int scale) const = 0;
    /// For columns whose types go together, but are not declared alike.
    virtual Assigned assign(const SqlColumn& source, const SqlColumn& target) const = 0;
};

using DatabasePtr = std::shared_ptr<const Database>;

DatabasePtr sqliteDatabase(const QString& file);
DatabasePtr postgresDatabase(const DataSource& source);
DatabasePtr trinoDatabase(const DataSource& source);

/// As standard SQL has it.
QString quoted(const QString& text, QChar quote = u'\'');
/// `sql`, with %1, %2... filled in at once, so that a "%1" in a user's text stays as it is.
template <typename... Parts>
QString fill(const QString& sql, const Parts&... parts)
{
    return sql.arg(toQString(parts)...);
}

} // namespace casement::db
