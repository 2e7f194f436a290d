#pragma once

#include <cstdint>
#include <string_view>

namespace casement::csv {

struct RegularScan {
    /// At least 128 zero bytes follow the text.
    std::string_view text;
    uint32_t begin;
    uint32_t firstLine;
    uint32_t width;
    size_t maxRows;
    char delimiter;
    char quote;
    char escape;
    char comment;
    std::string_view headerLine;

    // Where to write. cellEnds needs room for a position for each byte, and 64 more.
    uint32_t* beforeRows;
    uint32_t* rowLines;
    uint32_t* cellEnds;
};

struct RegularRows {
    size_t count = 0;
    /// Where the next row starts, and on which line.
    uint32_t end = 0;
    uint32_t nextLine = 0;
    bool mayHaveQuotesOrBlanks = false;
    bool mayHaveDoubledQuotes = false;
};

/// Indexes rows, 64 bytes at a time, up to the first that is not regular: complete, as wide as it should
/// be, quoted by RFC 4180, and surely data. RowParser takes that one.
RegularRows scanRegularRows(const RegularScan& scan);

} // namespace casement::csv
