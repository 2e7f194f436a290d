#include "core/catalog/caslib.h"

#include <QDir>
#include <QRegularExpression>

namespace casement {
namespace {

const QRegularExpression& dataSuffixes()
{
    static const QRegularExpression pattern(
        R"((\.(csv|tsv|psv|tab|txt|dat|gz|tgz|zip|tar|zst|bz2|parquet|arrow|feather|orc|xlsx|xlsm|xls|sas7bdat|xpt|dta|z?sav|jmp))+$)",
        QRegularExpression::CaseInsensitiveOption);
    return pattern;
}

/// With links followed, as far as the path exists.
QString realPath(const QString& path)
{
    const QFileInfo file(QDir::cleanPath(path));
    if (file.exists())
        return file.canonicalFilePath();
    const QString folder = file.dir().canonicalPath();
    // A write through a link to nowhere would make its target.
    if (file.isSymLink())
        return {};
    return folder.isEmpty() ? file.filePath() : QDir(folder).filePath(file.fileName());
}

} // namespace

Result<QString> Caslib::resolve(const QString& relative) const
{
    const QString root = QFileInfo(path).canonicalFilePath();
    if (root.isEmpty())
        return refuse("The folder of caslib %1 is gone: %2", name, path);
    const QString real = realPath(QDir(root).absoluteFilePath(relative));
    if (real == root)
        return real;
    if (!real.startsWith(root.endsWith(u'/') ? root : root + u'/'))
        return refuse("%1 is outside caslib %2.", excerpt(relative), name);
    if (!subdirs && (QFileInfo(real).path() != root || QFileInfo(real).isDir()))
        return refuse("%1 needs a caslib that allows subfolders (subdirs), and %2 does not.",
                      excerpt(relative), name);
    return real;
}

Result<QFileInfoList> Caslib::list(const QString& relative) const
{
    ARROW_ASSIGN_OR_RAISE(const QString folder, resolve(relative));
    if (!QDir(folder).isReadable())
        return refuse("The folder %1 cannot be read.", folder);
    const QDir::Filters kinds = subdirs ? QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot : QDir::Files;
    QFileInfoList files = QDir(folder).entryInfoList(kinds, QDir::DirsFirst | QDir::Name | QDir::IgnoreCase);
    files.removeIf([&](const QFileInfo& file) { return file.isSymLink() && !resolve(file.filePath()).ok(); });
    for (QFileInfo& file : files)
        file.stat();
    return files;
}

bool looksLoadable(const QString& fileName)
{
    return fileName.contains(dataSuffixes());
}

QString tableNameFor(const QString& path)
{
    const QString name = QDir(QDir::cleanPath(path)).dirName();
    const QString stem = QString(name).remove(dataSuffixes());
    return stem.isEmpty() ? name : stem;
}

} // namespace casement
