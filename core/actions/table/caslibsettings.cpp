#include "core/actions/table/caslibsettings.h"
#include "core/actions/definitions.h"
#include "core/database/database.h"
#include "core/source/remote/objectvolume.h"

#include <QDir>

namespace casement::actions {
namespace {

using P = Parameter;

QString expanded(const QString& path)
{
    return QDir::cleanPath(
        QDir(path == u'~' || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path).absolutePath());
}

Result<QString> folderAt(const QString& path, bool create)
{
    const QDir folder(expanded(path));
    if (create)
        folder.mkpath(".");
    if (path.isEmpty() || !folder.exists())
        return refuse("There is no folder \"%1\".", path);
    return folder.path();
}

Result<QString> databaseAt(const QString& path, bool create)
{
    // To SQLite, an empty file is a database with no tables.
    QFile file(expanded(path));
    if (path.isEmpty() || !(QFileInfo(file).isFile() || (create && file.open(QIODevice::NewOnly))))
        return refuse("There is no database file \"%1\". createDirectory makes one.", path);
    return file.fileName();
}

Result<QString> pathOf(const DataSource& source, const QString& given, bool create)
{
    if (source.kind().holds == SourceKind::Folder)
        return folderAt(given, create);
    if (source.is("sqlite"))
        return databaseAt(given, create);
    if (source.kind().holds == SourceKind::Objects)
        return rootOf(source);
    QStringList parts{db::Database::of(source, {})->server(), source.text("catalog"), source.text("schema")};
    parts.removeAll(QString());
    return source.kind().name + "://" + parts.join(u'/');
}

Result<DataSource> sourceOf(const Arguments& arguments)
{
    QVariantMap fields = arguments.group("dataSource").values();
    // CAS gives the folder of ADLS and HDFS as the path.
    if (DataSource(fields).kind().holds == SourceKind::Objects && !fields.contains("objectPath"))
        fields["objectPath"] = arguments.text("path");
    const Result<DataSource> source = DataSource::from(fields);
    ARROW_RETURN_NOT_OK(within("dataSource", source.status()));
    return source;
}

} // namespace

Parameters caslibParameters()
{
    return {P::text("name", "The caslib's name.").alias("caslib").alias("lib").needed(),
            P::text("path", "Its folder, or its SQLite file."),
            P::group("dataSource", "Where it is, if it is no folder on this computer.", DataSource::fields()),
            P::text("description", "What it holds."),
            P::flag("subDirectories", "Allow paths into subfolders.").alias("subdirs"),
            P::flag("session", "It lasts until the program quits. Set false to make it global.", true),
            P::flag("createDirectory", "Make the folder or the SQLite file if it is not there.")};
}

Status configure(Caslib& caslib, const Arguments& arguments)
{
    if (arguments.has("description"))
        caslib.description = arguments.text("description");
    if (arguments.has("subDirectories"))
        caslib.subdirs = arguments.flag("subDirectories");
    if (arguments.has("session"))
        caslib.global = !arguments.flag("session");
    if (arguments.has("dataSource")) {
        ARROW_ASSIGN_OR_RAISE(caslib.source, sourceOf(arguments));
    } else if (arguments.has("path") && caslib.source.kind().holds == SourceKind::Objects) {
        return refuse("To move this caslib, give its dataSource with another objectPath.");
    }
    if (!arguments.has("path") && !arguments.has("dataSource") && !caslib.path.isEmpty())
        return Status::OK();
    return pathOf(caslib.source, arguments.has("path") ? arguments.text("path") : caslib.path,
                  arguments.flag("createDirectory"))
        .Value(&caslib.path);
}

} // namespace casement::actions
