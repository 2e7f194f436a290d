#pragma once

#include "core/table/column.h"

#include <cmath>
#include <string>
#include <variant>

namespace casement {

/// One cell, missing if empty. Its column's type says what an integer stands for.
using Value = std::variant<std::monostate, int64_t, double, std::string>;

inline bool isMissing(const Value& value)
{
    return value.index() == 0;
}

inline Value textValue(const QString& text)
{
    return text.isEmpty() ? Value() : Value(text.toStdString());
}

/// NaN as a missing value.
inline Value realValue(double value)
{
    return std::isnan(value) ? Value() : Value(value);
}

/// Room for the longest spelling of any number, date or time.
constexpr size_t longestSpelling = 48;

// The plain spellings, which read back as the same type and value. Each returns the end of what it wrote.
char* spellInteger(char* out, int64_t value, ColumnType type);
char* spellDouble(char* out, double value);

/// Bytes are in hex.
std::string spell(const Value& value, ColumnType type);

/// The same, but a whole double is spelled like an integer.
std::string spellBare(const Value& value, ColumnType type);
/// The same for 1 as an integer and as a double.
QString labelKey(const Value& value);

/// Whether a double holds `value` exactly.
inline bool fitsDouble(int64_t value)
{
    const auto converted = static_cast<double>(value);
    return converted < 0x1p63 && static_cast<int64_t>(converted) == value;
}

/// Division that rounds down, as days and seconds before 1970 need.
inline int64_t floorDivide(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

} // namespace casement
