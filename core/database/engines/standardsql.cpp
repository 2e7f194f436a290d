#include "core/database/engines/standardsql.h"

#include "core/formats/arrow/importing.h"

#include <QRegularExpression>

#include <arrow/type.h>

#include <cmath>

namespace casement::db {
namespace {

using enum ColumnType;

} // namespace

QString castText(const Value& value, ColumnType type)
{
    if (type == Double && std::isinf(std::get<double>(value)))
        return std::get<double>(value) < 0 ? "-Infinity" : "Infinity";
    const QString text = toQString(spell(value, type == Instant ? DateTime : type));
    return type == Instant ? text + " +00:00" : text;
}

StandardSql::Declared::Declared(const QString& text)
{
    static const QRegularExpression sizes(R"(\((\d+)(?:, ?(-?\d+))?\))");
    static const QMap<QString, ColumnType> types{{"tinyint", Int64},
                                                 {"smallint", Int64},
                                                 {"integer", Int64},
                                                 {"bigint", Int64},
                                                 {"real", Double},
                                                 {"double", Double},
                                                 {"double precision", Double},
                                                 {"date", Date},
                                                 {"time", Time},
                                                 {"timestamp", DateTime},
                                                 {"timestamp with time zone", Instant},
                                                 {"bytea", Varbinary},
                                                 {"varbinary", Varbinary}};
    if (const QRegularExpressionMatch match = sizes.match(text); match.hasMatch()) {
        precision = match.captured(1).toInt();
        scale = match.captured(2).toInt();
    }
    name = QString(text).remove(sizes).remove(" without time zone");
    isDecimal = name == "numeric" || name == "decimal";
    type = !isDecimal ? types.value(name, Varchar) : precision > 0 && scale == 0 ? Int64 : Double;
}

QVariantMap StandardSql::account() const
{
    QVariantMap values = m_source.values();
    values.remove("catalog");
    values.remove("schema");
    return values;
}

QString StandardSql::survey(const QString& raw, const QString& declared) const
{
    const Declared parts(declared);
    const auto unlessAll = [](const QString& condition, ColumnType then, const QString& otherwise) {
        return fill("CASE WHEN bool_and(%1) THEN %2 ELSE %3 END", condition, static_cast<int>(then),
                    otherwise);
    };
    QString settled = toQString(static_cast<int>(Varchar));
    if (!parts.isDecimal) {
        const QString test = fits(raw, parts);
        if (test.isEmpty())
            return {};
        settled = unlessAll(test, parts.type, settled);
    } else if (parts.precision > 0 && parts.precision <= (parts.type == Int64 ? 18 : 15)) {
        return {};
    } else {
        // A double gives back any 15 digits exactly.
        if (parts.type == Double)
            settled = unlessAll(
                fill("length(trim(BOTH '0' FROM translate(CAST(%1 AS varchar), '-.', ''))) <= 15", raw),
                Double, settled);
        if (parts.type == Int64 || parts.precision < 0)
            settled = unlessAll(fill("%1 = floor(%1) AND %1 BETWEEN %2 AND %3", raw, INT64_MIN, INT64_MAX),
                                Int64, settled);
    }
    return fill("CASE WHEN count(%1) > 0 THEN %2 END", raw, settled);
}

SqlColumn StandardSql::column(const QString& raw, const QString& declared, const QVariant& findings) const
{
    const Declared parts(declared);
    const ColumnType type = findings.isNull() ? parts.type : static_cast<ColumnType>(findings.toInt());
    SqlColumn column{.declared = declared, .raw = raw, .value = raw, .isDecimal = parts.isDecimal};
    // So they are shown, and saved again, as those of a Parquet file are.
    if (parts.isDecimal && parts.scale >= 0 && parts.precision <= arrow::Decimal128Type::kMaxPrecision)
        column.column =
            columnFor(arrow::Field({}, arrow::decimal128(parts.precision, parts.scale)), type == Varchar);
    else if (parts.name == "boolean")
        column.column = columnFor(arrow::Field({}, arrow::boolean()));
    column.column.type = type;
    if (type == Varchar)
        column.value = asText(raw, parts);
    else if (type == Double || (!isNumeric(type) && parts.precision > 6))
        column.value = fill("CAST(%1 AS %2)", raw, typeName(type));
    if (parts.isDecimal && type == Int64 && parts.precision < 0)
        column.doubt = fill("%1 <> floor(%1)", raw);
    column.comparable = !parts.isDecimal || findings.isValid() || survey(raw, declared).isEmpty();
    if (isNumeric(type) && (parts.isDecimal || type == Double))
        column.guard = isNumber(raw, parts);
    return column;
}

QString StandardSql::typeName(ColumnType type) const
{
    return QStringList{"bigint",  "double precision", "date",
                       "time(6)", "timestamp(6)",     "timestamp(6) with time zone",
                       "varchar", "varbinary"}[static_cast<int>(type)];
}

QString StandardSql::literal(const Value& value, ColumnType type) const
{
    const QString text = castText(value, type);
    return type == Int64       ? text
           : type == Varchar   ? textLiteral(text)
           : type == Varbinary ? fromHex(quoted(text))
                               : fill("CAST(%1 AS %2)", quoted(text), typeName(type));
}

QString StandardSql::contains(const QString& text, const QString& part) const
{
    return fill("strpos(%1, %2) > 0", text, part);
}

QString StandardSql::like(const QString& text, const QString& pattern) const
{
    return fill("%1 LIKE %2 ESCAPE '!'", text, textLiteral(pattern));
}

QString StandardSql::dayOf(const QString& timestamp, ColumnType type) const
{
    return fill(type == Instant ? "CAST(%1 AT TIME ZONE 'UTC' AS date)" : "CAST(%1 AS date)", timestamp);
}

QString StandardSql::partOf(const QString& part, const QString& date) const
{
    return fill("CAST(extract(%1 FROM %2) AS bigint)", part, date);
}

Assigned StandardSql::assign(const SqlColumn& source, const SqlColumn& target) const
{
    if (source.column.type != Varchar || (source.isDecimal && Declared(target.declared).type != Varchar)) {
        const QString value = fill("CAST(%1 AS %2)", source.raw, target.declared);
        return {value, fill("CAST(%1 AS %2) IS DISTINCT FROM %3", value, source.declared, source.raw)};
    }
    const QString value = fill("CAST(%1 AS %2)", source.value, target.declared);
    return {value,
            fill("rtrim(%1, ' ') <> rtrim(%2, ' ')", asText(value, Declared(target.declared)), source.value)};
}

} // namespace casement::db
