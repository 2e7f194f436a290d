#include "core/csv/cells.h"

#include <algorithm>

namespace casement::csv {

bool Cells::isMissingValue(std::string_view cell) const
{
    return std::ranges::find(missingValues, cell) != missingValues.end();
}

std::string_view Cells::undoubled(std::string_view cell, Scratch<char>& scratch) const
{
    size_t at = cell.find(quote);
    if (at == cell.npos)
        return cell;
    char* const out = scratch.reserve(cell.size() + 64);
    size_t size = 0;
    for (; at != cell.npos; at = cell.find(quote)) {
        size += cell.copy(out + size, at + 1);
        cell.remove_prefix(at + 2);
    }
    return {out, size + cell.copy(out + size, cell.size())};
}

} // namespace casement::csv
