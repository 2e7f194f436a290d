#include "core/database/writing.h"

#include "core/base/names.h"
#include "core/formats/arrow/exporting.h"

#include <arrow/type.h>

namespace casement::db {

QString unusedName()
{
    return "casement_" + newId();
}

ServerTable layOut(const DatabasePtr& database, const QString& relation, const Table& table)
{
    const ArrowExport original(table, ArrowExport::ColumnarFile);
    ServerTable laid{.database = database, .relation = relation};
    for (const Column& column : table.columns()) {
        const arrow::DataType& type =
            *original.schema()->field(static_cast<int>(laid.columns.size()))->type();
        const auto* const decimal = dynamic_cast<const arrow::Decimal128Type*>(&type);
        QString declared = decimal && decimal->scale() >= 0
                               ? database->decimalType(decimal->precision(), decimal->scale())
                               : QString();
        const bool isDecimal = !declared.isEmpty();
        if (!isDecimal)
            declared = type.id() == arrow::Type::BOOL ? "boolean" : database->typeName(column.type);
        const QString raw = database->name(column.name);
        const QString value = column.type == ColumnType::Varchar
                                  ? fill("CAST(%1 AS %2)", raw, database->typeName(column.type))
                                  : raw;
        laid.columns.push_back(
            {.column = column, .declared = declared, .raw = raw, .value = value, .isDecimal = isDecimal});
    }
    return laid;
}

Status createAndFill(Connection& connection, const ServerTable& laid, const Table& table, const char* kind)
{

    const Database& database = *laid.database;
    QStringList declarations;
    for (const SqlColumn& column : laid.columns) {
        ARROW_RETURN_NOT_OK(database.checkName(column.column.name));
        declarations.append(column.raw + u' ' + column.declared);
    }
    ARROW_RETURN_NOT_OK(
        connection.execute(fill("CREATE %1 %2 (%3)", kind, laid.relation, declarations.join(", "))));
    return connection.insert(laid.relation, laid.columns, table);
}

Status write(const Database& database, Progress& progress, const std::function<Status(Connection&)>& work)
{
    ARROW_ASSIGN_OR_RAISE(const ConnectionPtr connection, database.connect(Database::Writing, progress));
    if (database.hasTransactions())
        ARROW_RETURN_NOT_OK(connection->execute("BEGIN"));
    ARROW_RETURN_NOT_OK(work(*connection));
    const Status committed = connection->commit();
    return committed.IsIOError()
               ? refuse("%1 It may or may not have been done, so look before you try again.",
                        messageOf(committed))
               : committed;
}

Status executeWhatever(const Database& database, const QString& sql)
{
    Progress unwatched;
    return write(database, unwatched,
                 [&](Connection& connection) { return connection.execute(sql).status(); });
}

} // namespace casement::db
