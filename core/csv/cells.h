#pragma once

#include "core/base/scratch.h"
#include "core/table/literal.h"

#include <span>

namespace casement::csv {

/// One column of an indexed block. At least 64 bytes can be read on either side of each cell.
struct Cells {
    size_t count;
    const char* text;
    /// Row by row, at their strides: the position before the cell's first byte, and the one after its last.
    const uint32_t* befores;
    size_t beforeStride;
    const uint32_t* ends;
    size_t endStride;
    /// Some cell may need more than cutting out.
    bool untidy;
    bool mayHaveDoubledQuotes;
    char quote;
    bool stripBlanks;
    std::span<const std::string> missingValues;

    std::string_view raw(size_t row) const
    {
        const uint32_t begin = befores[row * beforeStride] + 1;
        return {text + begin, ends[row * endStride] - begin};
    }

    /// Without the quotes or blanks around it, and empty if it is one of the user's missing values.
    [[gnu::always_inline]] std::string_view operator[](size_t row) const
    {
        std::string_view cell = raw(row);
        if (!untidy)
            return cell;
        if (isQuoted(cell))
            cell = {cell.data() + 1, cell.size() - 2};
        else if (stripBlanks && !cell.empty() && std::min<uint8_t>(cell.front(), cell.back()) <= ' ')
            cell = trimBlanks(cell);
        return missingValues.empty() || !isMissingValue(cell) ? cell : std::string_view(cell.data(), 0);
    }

    /// The same with doubled quotes made single, in `scratch` if there are any.
    [[gnu::always_inline]] std::string_view value(size_t row, Scratch<char>& scratch) const
    {
        const std::string_view cell = (*this)[row];
        return mayHaveDoubledQuotes && isQuoted(raw(row)) ? undoubled(cell, scratch) : cell;
    }

private:
    bool isQuoted(std::string_view cell) const
    {
        return !cell.empty() && cell.front() == quote && quote != '\0';
    }
    bool isMissingValue(std::string_view cell) const;
    std::string_view undoubled(std::string_view cell, Scratch<char>& scratch) const;
};

} // namespace casement::csv
