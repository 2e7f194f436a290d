#include "core/formats/save.h"

#include "core/csv/writer.h"
#include "core/formats/arrow/ipcfile.h"
#include "core/formats/arrow/orcfile.h"
#include "core/formats/arrow/parquetwriter.h"
#include "core/formats/excel/xlsxwriter.h"
#include "core/formats/stats/statwriter.h"
#include "core/source/bgzip.h"
#include "core/source/sink.h"
#include "core/source/zipwriter.h"

#include <QFileInfo>

#include <arrow/io/interfaces.h>

namespace casement {
namespace {

using arrow::io::OutputStream;

Status saveCsv(const Table& table, const QString&, OutputStream& out, Progress& progress)
{
    return csv::writeTable(table, {}, [&](std::string_view text) { return out.Write(text); }, progress);
}

/// As bgzip, which all cores can write and read.
Status saveGzippedCsv(const Table& table, const QString&, OutputStream& out, Progress& progress)
{
    ARROW_RETURN_NOT_OK(csv::writeTable(
        table, bgzipInPlace, [&](std::string_view bytes) { return out.Write(bytes); }, progress));
    return out.Write(bgzipEnd());
}

Status saveZippedCsv(const Table& table, const QString& stem, OutputStream& out, Progress& progress)
{
    const QString name = stem.endsWith(".csv", Qt::CaseInsensitive) ? stem : stem + ".csv";
    return writeZip(
        out, {{name, [&](const WriteText& write) { return csv::writeTable(table, {}, write, progress); }}},
        ZipSize::Any);
}

template <Status (*Write)(const Table&, OutputStream&, Progress&)>
Status saveUnnamed(const Table& table, const QString&, OutputStream& out, Progress& progress)
{
    return Write(table, out, progress);
}

template <Package For>
Status saveFor(const Table& table, const QString& stem, OutputStream& out, Progress& progress)
{
    return writeStatFile(table, For, stem, out, progress);
}

} // namespace

const std::vector<SaveFormat>& saveFormats()
{
    static const std::vector<SaveFormat> formats{{".csv", "CSV", saveCsv, true},
                                                 {".csv.gz", "Gzipped CSV", saveGzippedCsv, true},
                                                 {".zip", "Zipped CSV", saveZippedCsv, true},
                                                 {".xlsx", "Excel workbook", writeXlsxFile},
                                                 {".parquet", "Parquet", saveUnnamed<writeParquetFile>},
                                                 {".arrow", "Arrow", saveUnnamed<writeArrowFile>},
                                                 {".orc", "ORC", saveUnnamed<writeOrcFile>},
                                                 {".xpt", "SAS transport", saveFor<Package::Sas>},
                                                 {".dta", "Stata", saveFor<Package::Stata>},
                                                 {".sav", "SPSS", saveFor<Package::Spss>}};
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

Status saveFile(const Table& table, const QString& path, Progress& progress, const Volume& volume)
{
    ARROW_ASSIGN_OR_RAISE(const SaveFormat* format, saveFormatOf(path));
    const QString stem = QFileInfo(path).fileName().chopped(format->suffix.size());
    return volume.write(path, [&](OutputStream& out) { return format->write(table, stem, out, progress); });
}

} // namespace casement
