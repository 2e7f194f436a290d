#pragma once

#include "core/base/result.h"

#include <cstdio>

// Every call that differs between operating systems lives here.
namespace casement {

/// The folder of settings, promoted tables and casuser: CASEMENT_HOME, or the user's data folder.
QString homeFolder();

/// Asks for huge pages, which make first writes to fresh memory several times cheaper.
void preferHugePages(void* memory, size_t bytes);

bool isTerminal(std::FILE* stream);

} // namespace casement
