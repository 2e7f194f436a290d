#pragma once

#include "core/query/sort.h"
#include "ui/grid/columnlayout.h"

namespace casement::ui {

/// How a user is looking at a table.
struct ViewSettings {
    QString where;
    std::vector<SortKey> sort;
    ColumnLayout layout;

    QJsonObject toJson() const;
    static ViewSettings from(const QJsonObject& object);
};

/// As an action's orderBy.
QVariantList sortArgument(const std::vector<SortKey>& keys);

} // namespace casement::ui
