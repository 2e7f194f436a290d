#pragma once

#include <string_view>

struct sqlite3;
struct sqlite3_value;

namespace casement::db {

/// What a value of SQLite is. Any column may hold any of them.
enum Held : int {
    HeldInteger = 1 << 0,
    /// One that a double would round.
    HeldLongInteger = 1 << 1,
    HeldReal = 1 << 2,
    HeldEmptyText = 1 << 3,
    HeldText = 1 << 4,
    /// Text with a NUL, at which SQLite's own functions stop.
    HeldNul = 1 << 5,
    HeldBlob = 1 << 6,
    HeldDate = 1 << 7,
    HeldTime = 1 << 8,
    HeldDateTime = 1 << 9,
    HeldInstant = 1 << 10
};

/// A blob as it is, and anything else as UTF-8.
std::string_view bytesOf(sqlite3_value* value);

/// Adds to a connection:
/// - held(x, mayBeTemporal), an aggregate of Held flags
/// - as_text(x), which spells a number in full
/// - as_utf8(x), the same as a blob, or an error if it is no UTF-8
/// - as_temporal(x, type), the integer that a column of that ColumnType stores
void addFunctions(sqlite3* connection);

} // namespace casement::db
