#include "core/catalog/filenames.h"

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

} // namespace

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
