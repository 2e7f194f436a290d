#include "core/database/engines/sqlitefunctions.h"

#include "core/table/literal.h"

#include <simdutf.h>
#include <sqlite3.h>

namespace casement::db {
namespace {

int heldText(std::string_view text, bool mayBeTemporal)
{
    if (text.empty())
        return HeldEmptyText;
    const std::optional<Literal> literal = mayBeTemporal ? parseTemporal(text, {}) : std::nullopt;
    if (literal && !literal->dependsOnNotation && !literal->twoDigitYear)
        return HeldDate << (static_cast<int>(literal->type) - static_cast<int>(ColumnType::Date));
    return text.find('\0') == text.npos ? HeldText : HeldText | HeldNul;
}

void noteHeld(sqlite3_context* context, int, sqlite3_value** values)
{
    auto* const held = static_cast<int*>(sqlite3_aggregate_context(context, sizeof(int)));
    switch (held ? sqlite3_value_type(values[0]) : SQLITE_NULL) {
    case SQLITE_INTEGER:
        *held |= fitsDouble(sqlite3_value_int64(values[0])) ? HeldInteger : HeldLongInteger;
        break;
    case SQLITE_FLOAT: *held |= HeldReal; break;
    case SQLITE_TEXT: *held |= heldText(bytesOf(values[0]), sqlite3_value_int(values[1]) != 0); break;
    case SQLITE_BLOB: *held |= HeldBlob; break;
    default: break;
    }
}

void giveHeld(sqlite3_context* context)
{
    const auto* const held = static_cast<int*>(sqlite3_aggregate_context(context, 0));
    sqlite3_result_int(context, held ? *held : 0);
}

template <bool AsBlob>
void giveText(sqlite3_context* context, int, sqlite3_value** values)
{
    const int type = sqlite3_value_type(values[0]);
    if (type == SQLITE_NULL)
        return;
    const std::string real =
        type == SQLITE_FLOAT ? spell(sqlite3_value_double(values[0]), ColumnType::Double) : std::string();
    const std::string_view text = real.empty() ? bytesOf(values[0]) : real;
    // SQLITE_TRANSIENT is a cast of -1 to a pointer.
    // NOLINTBEGIN(performance-no-int-to-ptr)
    if (!simdutf::validate_utf8(text.data(), text.size()))
        sqlite3_result_error(context, "Some text is not UTF-8. Leave its column out with vars.", -1);
    else if (AsBlob)
        sqlite3_result_blob64(context, text.data(), text.size(), SQLITE_TRANSIENT);
    else
        sqlite3_result_text64(context, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    // NOLINTEND(performance-no-int-to-ptr)
}

void giveTemporal(sqlite3_context* context, int, sqlite3_value** values)
{
    const std::string_view text = bytesOf(values[0]);
    if (text.empty())
        return;
    if (const std::optional<Literal> literal =
            parseAs(static_cast<ColumnType>(sqlite3_value_int(values[1])), text, {}))
        sqlite3_result_int64(context, literal->integer);
    else
        sqlite3_result_error(context, "A column of dates or times now holds something else. Load it again.",
                             -1);
}

} // namespace

std::string_view bytesOf(sqlite3_value* value)
{
    const void* const bytes =
        sqlite3_value_type(value) == SQLITE_BLOB ? sqlite3_value_blob(value) : sqlite3_value_text(value);
    return {static_cast<const char*>(bytes), static_cast<size_t>(sqlite3_value_bytes(value))};
}

void addFunctions(sqlite3* connection)
{
    constexpr int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY;
    sqlite3_create_function(connection, "held", 2, flags, nullptr, nullptr, noteHeld, giveHeld);
    sqlite3_create_function(connection, "as_text", 1, flags, nullptr, giveText<false>, nullptr, nullptr);
    sqlite3_create_function(connection, "as_utf8", 1, flags, nullptr, giveText<true>, nullptr, nullptr);
    sqlite3_create_function(connection, "as_temporal", 2, flags, nullptr, giveTemporal, nullptr, nullptr);
}

} // namespace casement::db
