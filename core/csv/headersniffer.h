#pragma once

#include "core/csv/sample.h"
#include "core/import/options.h"

namespace casement::csv {

/// The rows of a sample that hold the column names. Those before are titles, and those after are data.
struct HeaderRows {
    size_t first = 0;
    size_t count = 0;
};

HeaderRows sniffHeader(const Sample& sample, const ImportOptions& options);

/// Joins the header's rows column by column. A name in an upper row spans the empty cells to its right.
QStringList joinNames(std::span<const Row> rows, const Dialect& dialect);

} // namespace casement::csv
