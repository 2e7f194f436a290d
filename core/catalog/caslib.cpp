#include "core/catalog/caslib.h"

#include "core/database/database.h"

#include <QDir>
#include <QFileInfo>

namespace casement {
namespace {

const QString addressScheme = "caslib:";

} // namespace

db::DatabasePtr Caslib::database() const
{
    return db::Database::of(source, path);
}

Result<QString> Caslib::resolve(const QString& relative) const
{
    const auto outside = [&] { return refuse("%1 is outside caslib %2.", excerpt(relative), name); };
    if (source.kind().holds == SourceKind::Objects) {
        const QString clean = QDir::cleanPath(relative);
        if (clean.isEmpty() || clean == u'.')
            return path;
        if (clean.startsWith(u'/') || clean.section(u'/', 0, 0) == "..")
            return outside();
        if (!subdirs && clean.contains(u'/'))
            return refuseSubfolder(relative);
        return (path.endsWith(u'/') ? path : path + u'/') + clean;
    }
    const QString root = QFileInfo(path).canonicalFilePath();
    if (root.isEmpty())
        return refuse("The folder of caslib %1 is gone: %2", name, path);
    const QString real = realPath(QDir(root).absoluteFilePath(relative));
    if (real == root)
        return real;
    // A link that is left leads nowhere, and a write through it would make its target.
    if (!real.startsWith(root.endsWith(u'/') ? root : root + u'/') || QFileInfo(real).isSymLink())
        return outside();
    if (!subdirs && (QFileInfo(real).path() != root || QFileInfo(real).isDir()))
        return refuseSubfolder(relative);
    return real;
}

Status Caslib::refuseSubfolder(const QString& relative) const
{
    return refuse("%1 needs a caslib that allows subfolders (subdirs), and %2 does not.", excerpt(relative),
                  name);
}

Result<QString> Caslib::addressOf(const QString& relative) const
{
    return isLocal() ? resolve(relative) : addressScheme + QUrl::toPercentEncoding(name) + u'/' + relative;
}

std::optional<std::pair<QString, QString>> splitAddress(const QString& address)
{
    if (!address.startsWith(addressScheme))
        return std::nullopt;
    return std::pair{
        QUrl::fromPercentEncoding(address.section(u'/', 0, 0).mid(addressScheme.size()).toUtf8()),
        address.section(u'/', 1)};
}

QString realPath(const QString& path)
{
    const QFileInfo file(QDir::cleanPath(path));
    if (file.exists())
        return file.canonicalFilePath();
    const QString folder = file.dir().canonicalPath();
    return folder.isEmpty() ? file.absoluteFilePath() : QDir(folder).filePath(file.fileName());
}

} // namespace casement
