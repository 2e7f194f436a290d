#include "ui/load/loadrequest.h"

#include "core/actions/filesource.h"
#include "core/actions/location.h"
#include "ui/filter/wherebox.h"
#include "ui/grid/grid.h"
#include "ui/grid/gridheader.h"
#include "ui/grid/pageview.h"
#include "ui/load/columnmenu.h"
#include "ui/load/memberlist.h"
#include "ui/load/optionsform.h"
#include "ui/theme/theme.h"

#include <QDir>

namespace casement::ui {

QString titleOf(const QStringList& files)
{
    return files.size() == 1 ? excerpt(QDir(files.front()).dirName())
                             : counted(files.size(), "%1 file", "%1 files");
}

Action loadAction(const TableSource& source, const Location& place)
{
    QVariantMap arguments = withText({}, "where", source.where);
    if (!source.importOptions.isEmpty() && !source.inPlace)
        arguments["importOptions"] = source.importOptions;
    if (!source.vars.isEmpty())
        arguments["vars"] = source.vars;
    if (source.inPlace)
        arguments["inPlace"] = true;
    return {"table.loadTable", place.source(arguments)};
}

Request loadRequest(const TableSource& source, const std::vector<LoadTarget>& targets)
{
    const auto plan = [=](const CatalogState& state) {
        const Location place = Location::of(source.files, state);
        std::vector<Action> actions;
        for (const auto& [casOut, member] : targets) {
            TableSource own = source;
            if (!member.isEmpty())
                own.importOptions["members"] = member;
            actions.push_back(loadAction(own, place));
            actions.back().arguments["casOut"] = casOut;
        }
        return place.before(actions);
    };
    return {phrase("Loading %1", titleOf(source.files)), plan, Jobs::AtOnce};
}

Request loadAgain(const TableEntry& entry)
{
    return loadRequest(
        entry.source,
        {{withText(
            {{"name", entry.name}, {"caslib", entry.caslib}, {"replace", true}, {"promote", entry.promoted}},
            "label", entry.label)}});
}

} // namespace casement::ui
