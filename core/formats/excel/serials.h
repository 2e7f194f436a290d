#pragma once

#include <QString>

#include <optional>
#include <string>

namespace casement::excel {

/// What a cell's number format makes of its number.
enum class NumberKind : uint8_t { Plain, Date, Time };

/// By a built-in format's id, or by the code of one that the workbook defines.
NumberKind numberKindOf(int id, const QString& code);

/// As a date or a time, or nothing for a number that is none.
std::optional<std::string> spellSerial(double serial, NumberKind kind, bool from1904);

} // namespace casement::excel
