#pragma once

#include "core/database/connection.h"

namespace casement::db {

// How PostgreSQL writes the cells that it sends, and reads those that it is sent.

/// From the binary form of the type with this OID. Decimals become digits, which are kept in `room`.
Sent readBinaryCell(unsigned type, std::string_view bytes, std::string& room);

/// As a line of COPY's text format.
void appendCopyLine(std::span<const Value> values, std::span<const SqlColumn> columns, std::string& lines);

} // namespace casement::db
