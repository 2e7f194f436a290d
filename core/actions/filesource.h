#pragma once

#include "core/actions/action.h"

namespace casement::actions {

Parameter pathParameter();
Parameter importOptionsParameter();

/// Reads the files that caslib, path, importOptions, where and vars describe, as a table with no place yet.
/// Delimited text in `textColumns` is not given a type.
Result<TableEntry> readFiles(const CatalogState& state, const Arguments& arguments, Progress& progress,
                             const QStringList& textColumns = {});

/// How many problems a load had, and the first, or nothing.
QStringList problemNotes(const ImportReport& report);

} // namespace casement::actions
