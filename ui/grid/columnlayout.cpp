#include "ui/grid/columnlayout.h"

#include <QJsonArray>

namespace casement::ui {

std::vector<int> ColumnLayout::arranged(const Table& table) const
{
    std::vector<int> columns;
    std::vector<bool> placed(table.columnCount());
    const auto place = [&](int column) {
        if (column >= 0 && !placed[column]) {
            placed[column] = true;
            columns.push_back(column);
        }
    };
    for (const QString& name : order)
        place(table.indexOf(name));
    for (int column = 0; column < table.columnCount(); ++column)
        place(column);
    std::ranges::stable_partition(columns,
                                  [&](int column) { return pinned.contains(table.column(column).name); });
    return columns;
}

std::vector<int> ColumnLayout::shown(const Table& table) const
{
    std::vector<int> columns = arranged(table);
    std::erase_if(columns, [&](int column) { return hidden.contains(table.column(column).name); });
    return columns;
}

void ColumnLayout::move(const Table& table, int column, int target)
{
    order = namesOf(table, arranged(table));
    order.move(order.indexOf(table.column(column).name), order.indexOf(table.column(target).name));
}

QJsonObject ColumnLayout::toJson() const
{
    QJsonObject sizes;
    for (const auto& [name, width] : widths.asKeyValueRange())
        sizes[name] = width;
    return {{"order", QJsonArray::fromStringList(order)},
            {"hidden", QJsonArray::fromStringList(hidden.values())},
            {"pinned", QJsonArray::fromStringList(pinned.values())},
            {"widths", sizes}};
}

ColumnLayout ColumnLayout::from(const QJsonObject& object)
{
    const auto set = [&](const char* key) {
        const QStringList names = object[key].toVariant().toStringList();
        return QSet<QString>(names.begin(), names.end());
    };
    ColumnLayout layout{object["order"].toVariant().toStringList(), set("hidden"), set("pinned")};
    for (const auto& [name, width] : object["widths"].toObject().toVariantMap().asKeyValueRange())
        layout.widths.insert(name, width.toInt());
    return layout;
}

QStringList namesOf(const Table& table, const std::vector<int>& columns)
{
    QStringList names;
    for (const int column : columns)
        names.append(table.column(column).name);
    return names;
}

} // namespace casement::ui
