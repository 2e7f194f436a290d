#pragma once

#include "core/import/options.h"
#include "core/source/member.h"
#include "core/table/chunk.h"

namespace casement {

/// The columns that say where a row came from: showPath, showFile, showFullPath and addRowId.
class OriginColumns {
public:
    explicit OriginColumns(const ImportOptions& options) : m_options(options) {}

    /// These, then `data`, whose names must be distinct.
    Result<std::vector<Column>> columnsBefore(const std::vector<Column>& data) const;
    Result<std::vector<Chunk>> chunks(const Member& member, int64_t firstRow, int64_t rows) const;

private:
    const ImportOptions& m_options;
};

} // namespace casement
