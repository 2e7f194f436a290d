#include "core/database/servertable.h"

#include "core/base/names.h"
#include "core/expr/filter.h"

#include <QSet>

namespace casement::db {

Result<QString> matchingName(const QStringList& names, const QString& name)
{
    QStringList alike = names;
    alike.removeIf([&](const QString& each) { return !sameName(each, name); });
    if (alike.size() > 1 && !alike.contains(name))
        return refuse("Several tables are named like %1. Give it in its own letter case.", excerpt(name));
    return alike.size() > 1 ? name : alike.value(0);
}

Result<ServerTable> ServerTable::find(const DatabasePtr& database, Connection& connection,
                                      const QString& name)
{
    ARROW_ASSIGN_OR_RAISE(const QStringList names, database->tables(connection));
    ARROW_ASSIGN_OR_RAISE(const QString spelled, matchingName(names, name));
    if (spelled.isEmpty())
        return refuse("There is no table %1 in %2.%3", excerpt(name), database->server(),
                      suggestion(name, names));
    ServerTable table{database, spelled};
    table.relation = database->relation(table.name);
    ARROW_ASSIGN_OR_RAISE(const Connection::Answer declarations,
                          database->declarations(connection, table.name));
    if (declarations.empty())
        return refuse("%1 has no columns.", table.name);
    QStringList columnNames;
    for (const QVariantList& row : declarations)
        table.columns.push_back(database->column(
            database->name(columnNames.emplace_back(row.value(0).toString())), row.value(1).toString(), {}));
    columnNames = uniqueNames(columnNames);
    for (qsizetype index = 0; index < columnNames.size(); ++index)
        table.columns[index].column.name = columnNames[index];
    return table;
}

Status ServerTable::settleTypes(Connection& connection, const QString& from)
{
    QStringList surveys;
    std::vector<SqlColumn*> unsettled;
    for (SqlColumn& column : columns) {
        if (const QString survey = database->survey(column.raw, column.declared); !survey.isEmpty()) {
            surveys.append(survey);
            unsettled.push_back(&column);
        }
    }
    if (surveys.isEmpty())
        return Status::OK();
    ARROW_ASSIGN_OR_RAISE(const Connection::Answer findings,
                          connection.ask(fill("SELECT %1 %2", surveys.join(", "), from)));
    for (qsizetype index = 0; index < surveys.size() && !findings.empty(); ++index) {
        SqlColumn& column = *unsettled[index];
        const QString own = column.column.name;
        column = database->column(column.raw, column.declared, findings.front().value(index));
        column.column.name = own;
    }
    return Status::OK();
}

Status ServerTable::checkUnchanged(Connection& connection) const
{
    if (!opening)
        return Status::OK();
    const Status changed = refuse("The columns of %1 have changed since it was opened. Load it again.", name);
    ARROW_ASSIGN_OR_RAISE(const Connection::Answer now, database->declarations(connection, name));
    const auto isDeclaredAs = [&](const QVariantList& row, const SqlColumn& column) {
        return database->name(row.value(0).toString()) == column.raw &&
               row.value(1).toString() == column.declared;
    };
    if (!std::ranges::equal(now, opening->columns, isDeclaredAs))
        return changed;
    const std::scoped_lock lock(opening->mutex);
    const QString version = database->dataVersion();
    if (version == opening->version)
        return Status::OK();
    ServerTable whole{database, name, relation, opening->columns};
    ARROW_RETURN_NOT_OK(whole.settleTypes(connection, whole.from()));
    if (!std::ranges::equal(whole.columns, opening->columns, &SqlColumn::readsLike))
        return changed;
    opening->version = version;
    return Status::OK();
}

Status ServerTable::read(Progress& progress, const std::function<Status(Connection&)>& work) const
{
    return database->read(progress, [&](Connection& connection) {
        ARROW_RETURN_NOT_OK(checkUnchanged(connection));
        return work(connection);
    });
}

bool ServerTable::isSameTable(const Database& other, const QString& otherName) const
{
    return database->account() == other.account() && relation == other.relation(otherName);
}

Result<int64_t> ServerTable::count(Connection& connection) const
{
    return connection.askCount("SELECT count(*) " + from());
}

Result<int64_t> ServerTable::count(Progress& progress) const
{
    int64_t rows = 0;
    ARROW_RETURN_NOT_OK(
        read(progress, [&](Connection& connection) { return count(connection).Value(&rows); }));
    return rows;
}

Status ServerTable::checkWhere(const QString& where) const
{
    return where.trimmed().isEmpty() ? Status::OK()
                                     : expr::Filter::compile(where, expr::Scope::of(*shape())).status();
}

TablePtr ServerTable::shape() const
{
    std::vector<Column> all;
    std::ranges::transform(columns, std::back_inserter(all), &SqlColumn::column);
    return Table::make(std::move(all), {});
}

Result<ServerTable> ServerTable::project(const QStringList& names) const
{
    if (names.isEmpty())
        return *this;
    ARROW_ASSIGN_OR_RAISE(const std::vector<int> places, shape()->findColumns(names));
    ServerTable projected = *this;
    projected.columns.clear();
    for (const int place : places)
        projected.columns.push_back(columns[place]);
    return projected;
}

ServerTable ServerTable::narrowed(const QStringList& names) const
{
    QSet<QString> keys;
    for (const QString& each : names)
        keys.insert(nameKey(each));
    ServerTable narrow = *this;
    std::erase_if(narrow.columns,
                  [&](const SqlColumn& column) { return !keys.contains(nameKey(column.column.name)); });
    if (narrow.columns.empty())
        narrow.columns.push_back(columns.front());
    return narrow;
}

ServerTable ServerTable::where(const QString& sql) const
{
    ServerTable filtered = *this;
    filtered.condition =
        condition.isEmpty() || sql.isEmpty() ? condition + sql : fill("(%1) AND (%2)", condition, sql);
    return filtered;
}

QString ServerTable::orderBy() const
{
    return identity.isEmpty() ? QString() : " ORDER BY " + identity.join(", ");
}

QString ServerTable::from() const
{

    return "FROM " + relation + (condition.isEmpty() ? condition : " WHERE " + condition);
}

} // namespace casement::db
