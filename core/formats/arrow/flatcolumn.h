#pragma once

#include "core/table/chunk.h"

#include <parquet/type_fwd.h>

namespace parquet {
class RowGroupReader;
}

namespace casement {

/// Reads a Parquet column of plain numbers, times or text, from any row of a row group. It takes the values
/// as Parquet's decoders give them, which spares the copies and the bitmaps of Arrow's general reader.
/// Like those decoders, it throws.
class FlatColumn {
public:
    virtual ~FlatColumn() = default;

    static bool suits(const parquet::ColumnDescriptor& leaf, const arrow::DataType& type);
    static std::unique_ptr<FlatColumn> open(parquet::RowGroupReader& group, int leaf,
                                            const std::shared_ptr<arrow::DataType>& type,
                                            const Column& column, int64_t firstRow);

    virtual Result<Chunk> read(int64_t rows) = 0;
};

} // namespace casement
