#pragma once

#include "core/import/reader.h"

namespace casement {

/// Parquet and Arrow files, which bring their own types. Members are matched as in an append.
class ColumnarReader : public Reader {
public:
    Result<Import> read(const ReadRequest& request) const override;
};

} // namespace casement
