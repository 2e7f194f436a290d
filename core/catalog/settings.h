#pragma once

#include "core/base/memory.h"
#include "core/base/parameters.h"

namespace casement {

// What settings.json in the home folder holds, for the window and the command line alike.

/// memoryBudget and cacheFolder.
const Parameters& settingParameters();

/// `policy` with those of the settings that are given.
Result<MemoryPolicy> withSettings(MemoryPolicy policy, const Arguments& settings);

/// As they were typed.
Result<QVariantMap> readSettings(const QString& home);
/// Checks them, and puts them into effect too.
Status writeSettings(const QString& home, const QVariantMap& settings);

/// Puts the stored settings into effect, and over them CASEMENT_MEMORY_BUDGET.
Status applySettings(const QString& home);

} // namespace casement
