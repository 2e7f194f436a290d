#include "core/actions/definitions.h"

#include <QDir>

namespace casement::actions {
namespace {

using P = Parameter;

Status setFolder(Caslib& caslib, const QString& path, bool create)
{
    const QDir folder(path == u'~' || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path);
    if (create)
        folder.mkpath(".");
    if (path.isEmpty() || !folder.exists())
        return refuse("There is no folder \"%1\".", path);
    caslib.path = QDir::cleanPath(folder.absolutePath());
    return Status::OK();
}

/// Sets what the arguments give, and leaves the rest.
Status configure(Caslib& caslib, const Arguments& arguments)
{
    if (arguments.has("description"))
        caslib.description = arguments.text("description");
    if (arguments.has("subDirectories"))
        caslib.subdirs = arguments.flag("subDirectories");
    if (arguments.has("session"))
        caslib.global = !arguments.flag("session");
    if (arguments.has("path") || caslib.path.isEmpty())
        return setFolder(caslib, arguments.text("path"), arguments.flag("createDirectory"));
    return Status::OK();
}

Parameters settings()
{
    return {P::text("name", "The caslib's name.").alias("caslib").alias("lib").needed(),
            P::text("path", "Its folder."),
            P::text("description", "What it holds."),
            P::flag("subDirectories", "Allow paths into subfolders.").alias("subdirs"),
            P::flag("session", "It lasts until the program quits. Set false to make it global.", true),
            P::flag("createDirectory", "Make the folder if it is not there.")};
}

Result<Outcome> add(const Call& call)
{
    Caslib caslib{call.arguments.text("name")};
    if (caslib.name.trimmed().isEmpty())
        return refuse("A caslib needs a name.");
    ARROW_RETURN_NOT_OK(configure(caslib, call.arguments));
    ARROW_RETURN_NOT_OK(
        call.catalog.change(phrase("Add caslib %1", caslib.name), call.progress, [&](CatalogState& state) {
            if (const Caslib* old = state.caslibNamed(caslib.name)) {
                // A script that sets up its caslibs can then run again.
                caslib.name = old->name;
                if (*old != caslib)
                    return refuse("There is already a caslib %1, with other settings.", old->name);
            }
            state.putCaslib(caslib);
            if (call.arguments.flag("activeOnAdd"))
                state.active = caslib.name;
            return Status::OK();
        }));
    return Outcome{};
}

Result<Outcome> alter(const Call& call)
{
    const QString name = call.arguments.text("name");
    ARROW_RETURN_NOT_OK(call.catalog.change(
        phrase("Edit caslib %1", name), call.progress, [&](CatalogState& state) -> Status {
            ARROW_ASSIGN_OR_RAISE(Caslib caslib, state.findCaslib(name));
            if (caslib.isPersonal())
                return refuse("The personal caslib cannot be changed.");
            ARROW_RETURN_NOT_OK(configure(caslib, call.arguments));
            state.putCaslib(caslib);
            for (const EntryPtr& entry : state.tablesIn(caslib.name)) {
                if (entry->promoted && !caslib.global)
                    return refuse("It must stay global while it holds the promoted table %1.", entry->name);
            }
            return Status::OK();
        }));
    return Outcome{};
}

} // namespace

ActionType addCaslib()
{
    static const Parameters source{P::choice("srcType", "The kind of source.", {"path"})};
    Parameters parameters = settings();
    parameters.push_back(P::group("dataSource", "Where its files are.", source));
    parameters.push_back(P::flag("activeOnAdd", "Make it the active caslib.", true));
    return {"table.addCaslib", "Adds a caslib for a folder.", parameters, add};
}

ActionType alterCaslib()
{
    return {"table.alterCaslib", "Changes the settings of a caslib.", settings(), alter};
}

} // namespace casement::actions
