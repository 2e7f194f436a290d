#pragma once

#include "core/table/table.h"

#include <QJsonObject>
#include <QSet>

namespace casement::ui {

/// How a table's columns are arranged on screen. It goes by name, so it outlasts changes to the table.
struct ColumnLayout {
    /// Columns that are not listed follow, in the table's order.
    QStringList order;
    QSet<QString> hidden;
    QSet<QString> pinned;
    QHash<QString, int> widths;

    bool operator==(const ColumnLayout&) const = default;

    /// Hidden ones too, and pinned ones first.
    std::vector<int> arranged(const Table& table) const;
    std::vector<int> shown(const Table& table) const;
    /// Puts a column in the place of another.
    void move(const Table& table, int column, int target);

    QJsonObject toJson() const;
    static ColumnLayout from(const QJsonObject& object);
};

QStringList namesOf(const Table& table, const std::vector<int>& columns);

} // namespace casement::ui
