#include "ui/window/workspace.h"

#include "core/catalog/manifest.h"
#include "core/catalog/storedjson.h"

#include <QJsonArray>

namespace casement::ui {
namespace {

const QStringList schemeNames{"system", "light", "dark"};

QString fileIn(const QString& home)
{
    return home + "/workspace.json";
}

} // namespace

Workspace Workspace::read(const QString& home)
{
    const QJsonObject object =
        parseStored(readStored(fileIn(home)).ValueOr(QByteArray())).ValueOr(QJsonObject());
    const auto bytes = [&](const char* key) {
        return QByteArray::fromBase64(object[key].toString().toLatin1());
    };
    Workspace workspace{object["recentFiles"].toVariant().toStringList(),
                        object["whereHistory"].toVariant().toStringList(),
                        {},
                        object["currentTab"].toInt(),
                        bytes("geometry"),
                        bytes("panels"),
                        static_cast<Qt::ColorScheme>(
                            std::max<qsizetype>(0, schemeNames.indexOf(object["colours"].toString())))};
    for (const QJsonValue tab : object["tabs"].toArray())
        workspace.tabs.push_back({tab["caslib"].toString(), tab["name"].toString(),
                                  sourceFrom(tab["source"].toObject()),
                                  ViewSettings::from(tab["view"].toObject())});
    return workspace;
}

Status Workspace::write(const QString& home) const
{
    QJsonArray tabList;
    for (const Tab& tab : tabs)
        tabList.append(QJsonObject{{"caslib", tab.caslib},
                                   {"name", tab.name},
                                   {"source", toJson(tab.source)},
                                   {"view", tab.settings.toJson()}});
    return replaceStored(fileIn(home), {{"recentFiles", QJsonArray::fromStringList(recentFiles)},
                                        {"whereHistory", QJsonArray::fromStringList(whereHistory)},
                                        {"tabs", tabList},
                                        {"currentTab", currentTab},
                                        {"geometry", QString(geometry.toBase64())},
                                        {"panels", QString(panels.toBase64())},
                                        {"colours", schemeNames[static_cast<int>(scheme)]}});
}

void Workspace::addRecent(const QStringList& paths)
{
    constexpr qsizetype remembered = 10;
    recentFiles = paths.mid(0, 1) + recentFiles;
    recentFiles.removeDuplicates();
    recentFiles = recentFiles.mid(0, remembered);
}

} // namespace casement::ui
