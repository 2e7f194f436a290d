#pragma once

#include "core/base/progress.h"
#include "core/source/volume.h"
#include "core/table/table.h"

#include <arrow/io/type_fwd.h>

namespace casement {

struct SaveFormat {
    QString suffix;
    const char* description;
    Status (*write)(const Table& table, const QString& stem, arrow::io::OutputStream& out,
                    Progress& progress);
    bool isCsv = false;
};

/// CSV is the first.
const std::vector<SaveFormat>& saveFormats();
Result<const SaveFormat*> saveFormatOf(const QString& path);

/// Saves in the format that the suffix names, replacing any file there only once the new one is whole.
Status saveFile(const Table& table, const QString& path, Progress& progress,
                const Volume& volume = *localDisk());

} // namespace casement
