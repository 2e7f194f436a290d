#pragma once

#include "core/table/value.h"

namespace casement {

/// About `bins` steps of a round size from `least` or below to beyond `greatest`.
std::vector<Value> roundEdges(double least, double greatest, ColumnType type, int bins);

} // namespace casement
