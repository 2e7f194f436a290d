#include "core/table/column.h"

#include "core/base/names.h"

#include <arrow/type.h>

#include <array>

namespace casement {
namespace {

const QStringList& namesByType()
{
    static const QStringList names{"int64",    "double",   "date",    "time",
                                   "datetime", "datetime", "varchar", "varbinary"};
    return names;
}

} // namespace

std::vector<Column> withUniqueNames(std::vector<Column> columns)
{
    QStringList names;
    std::ranges::transform(columns, std::back_inserter(names), &Column::name);
    names = uniqueNames(std::move(names));
    for (size_t index = 0; index < columns.size(); ++index)
        columns[index].name = names[static_cast<qsizetype>(index)];
    return columns;
}

QString typeName(ColumnType type)
{
    return namesByType()[static_cast<int>(type)];
}

const QStringList& typeNames()
{
    static const QStringList names = [] {
        QStringList distinct = namesByType();
        distinct.removeDuplicates();
        return distinct;
    }();
    return names;
}

ColumnType typeNamed(const QString& name)
{
    return static_cast<ColumnType>(namesByType().indexOf(name));
}

std::optional<ColumnType> widerType(ColumnType a, ColumnType b)
{
    const auto [narrow, wide] = std::minmax(a, b);
    if (a == b || (narrow == ColumnType::Int64 && wide == ColumnType::Double) ||
        (narrow == ColumnType::Date && wide == ColumnType::DateTime))
        return wide;
    return std::nullopt;
}

const std::shared_ptr<arrow::DataType>& arrowType(ColumnType type)
{
    static const std::array types{arrow::int64(),
                                  arrow::float64(),
                                  arrow::date32(),
                                  arrow::time64(arrow::TimeUnit::MICRO),
                                  arrow::timestamp(arrow::TimeUnit::MICRO),
                                  arrow::timestamp(arrow::TimeUnit::MICRO, "UTC"),
                                  arrow::utf8(),
                                  arrow::binary()};
    return types[static_cast<size_t>(type)];
}

} // namespace casement
