#include "core/actions/location.h"

#include "core/base/names.h"

#include <QDir>

namespace casement {
namespace {

QString commonFolder(const QStringList& files)
{
    const QFileInfo first(files.front());
    QString folder = files.size() == 1 && first.isDir() ? first.filePath() : first.path();
    const auto holds = [&](const QString& file) {
        return !QDir(folder).relativeFilePath(file).startsWith("../");
    };
    while (!std::ranges::all_of(files, holds))
        folder = QFileInfo(folder).path();
    return folder;
}

Caslib newCaslib(const QStringList& files, const CatalogState& state)
{
    Caslib caslib{.path = commonFolder(files)};
    caslib.name = uniqueNames(state.caslibNames() << QDir(caslib.path).dirName()).last();
    caslib.subdirs = std::ranges::any_of(files, [&](const QString& file) {
        return QFileInfo(file).isDir() || QFileInfo(file).path() != caslib.path;
    });
    return caslib;
}

} // namespace

Location Location::of(const QStringList& files, const CatalogState& state)
{
    if (const auto first = splitAddress(files.front())) {
        Location location{state.findCaslib(first->first).ValueOr(Caslib{first->first})};
        for (const QString& file : files)
            location.paths.append(splitAddress(file).value_or(*first).second);
        return location;
    }
    QStringList real;
    std::ranges::transform(files, std::back_inserter(real), realPath);
    const auto old = std::ranges::find_if(state.caslibs, [&](const Caslib& caslib) {
        return std::ranges::all_of(real, [&](const QString& file) {
            return caslib.isLocal() && caslib.resolve(file).ok() &&
                   (caslib.subdirs || !QFileInfo(file).isDir());
        });
    });
    const bool isNew = old == state.caslibs.end();
    Location location{isNew ? newCaslib(real, state) : *old, isNew};
    const QDir root(realPath(location.caslib.path));
    for (const QString& file : std::as_const(real))
        location.paths.append(file == root.path() ? QString() : root.relativeFilePath(file));
    return location;
}

QVariantMap Location::source(QVariantMap arguments) const
{
    arguments.insert({{"caslib", caslib.name}, {"path", paths}});
    return arguments;
}

CatalogState Location::within(CatalogState state) const
{
    if (isNew)
        state.putCaslib(caslib);
    return state;
}

std::vector<Action> Location::before(std::vector<Action> actions) const
{
    if (!isNew)
        return actions;
    Action add{"table.addCaslib", {{"name", caslib.name}, {"path", caslib.path}, {"activeOnAdd", false}}};
    if (caslib.subdirs)
        add.arguments["subDirectories"] = true;
    actions.insert(actions.begin(), add);
    return actions;
}

} // namespace casement
