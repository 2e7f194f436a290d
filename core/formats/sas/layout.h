#pragma once

#include "core/base/progress.h"
#include "core/formats/sas/page.h"

namespace casement::sas {

struct Variable {
    // In the file's encoding.
    std::string name;
    std::string label;
    std::string formatName;
    int formatWidth = 0;
    int formatDecimals = 0;

    bool isText = false;
    /// In the row.
    size_t offset = 0;
    size_t width = 0;
};

/// What a file's metadata says about its rows.
struct Layout {
    enum Compression { None, RunLengths, Ross };

    std::vector<Variable> variables;
    size_t rowBytes = 0;
    /// With the deleted ones.
    int64_t rows = 0;
    int64_t deletedRows = 0;
    int64_t mixedPageRows = 0;
    Compression compression = None;
    /// The page and the pointer of the last column's description. Rows come only after it.
    std::pair<int64_t, size_t> lastMetadata;

    static Result<Layout> read(arrow::io::RandomAccessFile& file, const Header& header,
                               const Progress& progress);
};

} // namespace casement::sas
