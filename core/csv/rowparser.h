#pragma once

#include "core/csv/layout.h"

#include <array>
#include <string_view>
#include <vector>

namespace casement::csv {

/// A quoted cell this long is taken for a stray quote if its lines look like rows of the table.
constexpr size_t suspiciousCellBytes = size_t{64} << 10;
constexpr size_t convincingLines = 20;

struct Field {
    /// Without the quotes around it, but with its escapes.
    std::string_view text;
    bool quoted = false;
};

struct Row {
    std::vector<Field> fields;
    /// Its bytes, with the line end.
    std::string_view raw;
    /// A quote was unclosed or not doubled, and was taken as a character.
    bool strayQuote = false;

    size_t filledCount() const;
    /// An empty line, or bare delimiters.
    bool isBlank() const;
};

/// Reads any row, one byte at a time. It defines the grammar, of which scanRegularRows() is the fast path.
class RowParser {
public:
    enum class Outcome { Done, NeedsMore, TooLong, TooWide };

    /// `width` is how many fields a row should have, or 0 if that is not known yet.
    RowParser(Dialect dialect, size_t width);

    /// Parses the row at the start of `text`. Once it is Done, more text would not have changed it.
    Outcome parse(std::string_view text, bool final, Row& row) const;

    void appendValue(const Field& field, std::string& out) const;

private:
    /// What becomes of a field whose opening quote has no proper closing one.
    enum class Repair { None, LooseClose, PlainText };
    enum class Step { Done, NeedsMore, Malformed, TooWide };

    Step read(std::string_view text, bool final, Repair repair, Row& row) const;
    Step findClose(std::string_view text, size_t open, bool final, size_t& close) const;
    size_t findLooseClose(std::string_view text, size_t open, bool lastField) const;
    size_t findPlainEnd(std::string_view text, size_t at) const;
    size_t skipBlanks(std::string_view text, size_t at) const;
    bool isDelimiterAt(std::string_view text, size_t at) const;
    bool endsFieldAt(std::string_view text, size_t at) const;
    bool rowsFollow(std::string_view text, size_t lines) const;
    Step repairLine(std::string_view line, Row& row) const;
    Step readOrRepair(std::string_view text, bool final, Row& row) const;
    void finishFields(Row& row) const;

    Dialect m_dialect;
    size_t m_width;
    std::array<bool, 256> m_stopsPlainField{};
};

/// The length of the first `lines` lines with their ends, or npos if the text ends first.
size_t lengthOfLines(std::string_view text, size_t lines);

} // namespace casement::csv
