#pragma once

#include "core/actions/action.h"
#include "core/import/options.h"

namespace casement::actions {

// The arguments of these are caslib, path, importOptions, where and vars. In a database, the path is a table.

Parameter pathParameter();
Parameter importOptionsParameter();

/// Reads the source as a table with no place yet.
Result<TableEntry> readSource(const CatalogState& state, const Arguments& arguments, Progress& progress,
                              const Precedent& precedent = {});
/// The same for a database's table whose rows stay there.
Result<TableEntry> openInPlace(const CatalogState& state, const Arguments& arguments, Progress& progress);
/// Its first guessingRows rows, with an estimate of the rest.
Result<Import> previewSource(const CatalogState& state, const Arguments& arguments, Progress& progress,
                             const Precedent& precedent = {});
/// The files to choose from where a preview has failed, or none.
std::vector<MemberReport> membersOf(const CatalogState& state, const Arguments& arguments,
                                    Progress& progress);

/// How many problems a load had, with the first, and the notes on its WHERE.
QStringList loadNotes(const ImportReport& report);

} // namespace casement::actions
