#pragma once

#include "core/csv/cells.h"
#include "core/table/arena.h"
#include "core/table/dictionary.h"

namespace casement::csv {

/// Stores the cells as codes while the dictionary has room, and as plain text after that. Null if all are
/// empty. A chunk of codes lacks its dictionary, which is complete only at the end of the load.
Result<Chunk> readText(const Cells& cells, Dictionary& dictionary, Arena& arena);

} // namespace casement::csv
