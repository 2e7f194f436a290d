#pragma once

#include <QStringList>
#include <QVariantMap>

#include <arrow/type_fwd.h>

#include <optional>
#include <vector>

namespace casement {

enum class ColumnType : uint8_t {
    Int64,
    Double,
    Date,     ///< Days since 1970, in 32 bits.
    Time,     ///< Microseconds since midnight.
    DateTime, ///< Microseconds since 1970 on a clock with no zone.
    Instant,  ///< The same in UTC. Users see it as a datetime.
    Varchar,
    Varbinary
};

constexpr int64_t microsPerSecond = 1'000'000;
constexpr int64_t microsPerDay = 86'400 * microsPerSecond;

/// Texts to show for values, by labelKey() or a special missing value's spelling.
using ValueLabels = QVariantMap;

struct Column {
    QString name;
    ColumnType type = ColumnType::Varchar;
    QString label;
    QString format;
    ValueLabels valueLabels;
    /// The packed Arrow type that it was read from and is saved as, if tables lack it: a decimal, say.
    QByteArray originalType;

    bool operator==(const Column&) const = default;
};

inline bool isNumeric(ColumnType type)
{
    return type == ColumnType::Int64 || type == ColumnType::Double;
}

/// Its values are strings, and its chunks are read through TextCells.
inline bool holdsBytes(ColumnType type)
{
    return type == ColumnType::Varchar || type == ColumnType::Varbinary;
}

inline bool isTimestamp(ColumnType type)
{
    return type == ColumnType::DateTime || type == ColumnType::Instant;
}

/// Of one number, date or time in a chunk.
inline int valueBytes(ColumnType type)
{
    return type == ColumnType::Date ? 4 : 8;
}

/// A stored date, time or datetime in microseconds.
inline int64_t microsOf(int64_t stored, ColumnType type)
{
    return type == ColumnType::Date ? stored * microsPerDay : stored;
}

/// Names as by uniqueNames().
std::vector<Column> withUniqueNames(std::vector<Column> columns);

QString typeName(ColumnType type);
const QStringList& typeNames();
ColumnType typeNamed(const QString& name);

/// The type that holds the values of both, if there is one: double for int64, datetime for date.
std::optional<ColumnType> widerType(ColumnType a, ColumnType b);

const std::shared_ptr<arrow::DataType>& arrowType(ColumnType type);

} // namespace casement
