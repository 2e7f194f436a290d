#pragma once

#include "core/database/database.h"

namespace casement::db {

/// What a cast from text takes. Bytes are in hex.
QString castText(const Value& value, ColumnType type);

/// What PostgreSQL and Trino have in common.
class StandardSql : public Database {
public:
    explicit StandardSql(DataSource source) : m_source(std::move(source)) {}

    QVariantMap account() const override;
    QString survey(const QString& raw, const QString& declared) const override;
    SqlColumn column(const QString& raw, const QString& declared, const QVariant& findings) const override;
    QString typeName(ColumnType type) const override;
    QString literal(const Value& value, ColumnType type) const override;
    QString contains(const QString& text, const QString& part) const override;
    QString like(const QString& text, const QString& pattern) const override;
    QString dayOf(const QString& timestamp, ColumnType type) const override;
    QString partOf(const QString& part, const QString& date) const override;
    Assigned assign(const SqlColumn& source, const SqlColumn& target) const override;

protected:
    /// "timestamp(3) with time zone" taken apart.
    struct Declared {
        explicit Declared(const QString& text);

        /// If every value fits.
        ColumnType type = ColumnType::Varchar;
        QString name;
        bool isDecimal = false;
        /// -1 if not given.
        int precision = -1;
        int scale = -1;
    };

    const DataSource& source() const { return m_source; }

    virtual QString textLiteral(const QString& text) const = 0;
    virtual QString fromHex(const QString& hex) const = 0;
    /// Any value as text.
    virtual QString asText(const QString& raw, const Declared& declared) const = 0;
    /// True of a number that is not NaN, or nothing if the type has none.
    virtual QString isNumber(const QString& raw, const Declared& declared) const = 0;
    /// True of the dates or times that a column here can hold, or nothing if all are.
    virtual QString fits(const QString& raw, const Declared& declared) const = 0;

private:
    DataSource m_source;
};

} // namespace casement::db
