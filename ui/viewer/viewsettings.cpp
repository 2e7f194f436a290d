#include "ui/viewer/viewsettings.h"

#include <QJsonArray>

namespace casement::ui {

QVariantList sortArgument(const std::vector<SortKey>& keys)
{
    QVariantList list;
    for (const SortKey& key : keys)
        list.append(
            QVariantMap{{"name", key.column}, {"order", key.descending ? "descending" : "ascending"}});
    return list;
}

QJsonObject ViewSettings::toJson() const
{
    return {{"where", where},
            {"sort", QJsonArray::fromVariantList(sortArgument(sort))},
            {"columns", layout.toJson()}};
}

ViewSettings ViewSettings::from(const QJsonObject& object)
{
    ViewSettings settings{object["where"].toString(), {}, ColumnLayout::from(object["columns"].toObject())};
    for (const QJsonValue key : object["sort"].toArray())
        settings.sort.push_back({key["name"].toString(), key["order"] == "descending"});
    return settings;
}

} // namespace casement::ui
