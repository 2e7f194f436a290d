#pragma once

#include "core/import/options.h"
#include "core/import/report.h"
#include "core/source/listing.h"

namespace casement {

/// Reads files, archives and folders as one table. An error names the file.
Result<Import> loadFiles(const QStringList& paths, const ImportOptions& options, Progress& progress,
                         const VolumePtr& volume = localDisk());

/// The same for the first guessingRows rows, with an estimate of the rest.
Result<Import> previewFiles(const QStringList& paths, ImportOptions options, Progress& progress,
                            const VolumePtr& volume);

/// Reads files that have been listed. It refuses if one has changed since.
Result<Import> loadListed(const Listing& listing, const ImportOptions& options, Progress& progress);

/// Reads bytes that are in memory, such as pasted text.
Result<Import> loadBytes(std::string bytes, const QString& name, const ImportOptions& options,
                         Progress& progress);

} // namespace casement
