#include "core/formats/save.h"

#include "core/csv/writer.h"
#include "core/formats/arrowfile.h"
#include "core/source/sink.h"

#include <QFileInfo>

#include <arrow/io/interfaces.h>

namespace casement {
namespace {

using arrow::io::OutputStream;

Status saveCsv(const Table& table, const QString&, OutputStream& out, Progress& progress)
{
    return csv::writeTable(table, {}, [&](std::string_view text) { return out.Write(text); }, progress);
}

Status saveArrow(const Table& table, const QString&, OutputStream& out, Progress& progress)
{
    return writeArrowFile(table, out, progress);
}

} // namespace

const std::vector<SaveFormat>& saveFormats()
{
    static const std::vector<SaveFormat> formats{{".csv", "CSV", saveCsv}, {".arrow", "Arrow", saveArrow}};
    return formats;
}

Result<const SaveFormat*> saveFormatOf(const QString& path)
{
    QStringList suffixes;
    for (const SaveFormat& format : saveFormats()) {
        if (path.endsWith(format.suffix, Qt::CaseInsensitive))
            return &format;
        suffixes.append(format.suffix);
    }
    return refuse("%1: The name must end in one of %2.", QFileInfo(path).fileName(), suffixes.join(", "));
}

Status saveFile(const Table& table, const QString& path, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(const SaveFormat* format, saveFormatOf(path));
    const QString stem = QFileInfo(path).fileName().chopped(format->suffix.size());
    return writeFile(path, [&](OutputStream& out) { return format->write(table, stem, out, progress); });
}

} // namespace casement
