#include "core/csv/textcolumn.h"

#include "core/csv/missingrows.h"
#include "core/csv/shortcells.h"

namespace casement::csv {
namespace {

/// Null if the dictionary fills up.
Result<Chunk> readCoded(const Cells cells, Dictionary& dictionary, Arena& arena)
{
    ARROW_ASSIGN_OR_RAISE(TextCode* const codes, arena.reserve<TextCode>(cells.count));
    std::fill_n(codes, cells.count, 0);
    MissingRows missing(cells.count);
    Scratch<char> scratch;
    Dictionary::Coder coder(dictionary);
    for (size_t first = 0; first < cells.count; first += stretchRows) {
        // Where cells are empty at random, finding them first spares a mispredicted branch for each.
        Stretch stretch = missing.count() > 0 ? findEmptyCells(cells, first) : allPending(cells, first);
        for (; stretch.pending != 0; stretch.pending &= stretch.pending - 1) {
            const size_t row = first + std::countr_zero(stretch.pending);
            const std::string_view text = cells.value(row, scratch);
            if (text.empty()) {
                stretch.empty |= uint64_t{1} << (row - first);
                continue;
            }
            const int code = coder.codeOf(text);
            if (code == CodeTable::absent)
                return nullptr;
            codes[row] = static_cast<TextCode>(code);
        }
        missing.add(first, stretch.empty);
    }
    coder.finish(cells.count - missing.count());
    return missing.finish(codedTextType(), {arena.keep(cells.count * sizeof(TextCode))}, arena);
}

Result<Chunk> readPlain(const Cells cells, Arena& arena)
{
    constexpr size_t shortText = 64;
    size_t mostBytes = shortText;
    for (size_t row = 0; row < cells.count; ++row)
        mostBytes += cells.raw(row).size();

    ARROW_ASSIGN_OR_RAISE(int32_t* const offsets, arena.reserve<int32_t>(cells.count + 1));
    auto offsetBuffer = arena.keep((cells.count + 1) * sizeof(int32_t));
    ARROW_ASSIGN_OR_RAISE(char* const bytes, arena.reserve<char>(mostBytes));
    MissingRows missing(cells.count);
    Scratch<char> scratch;
    size_t size = 0;
    offsets[0] = 0;
    for (size_t row = 0; row < cells.count; ++row) {
        const std::string_view text = cells.value(row, scratch);
        if (text.empty())
            missing.add(row);
        else if (text.size() <= shortText)
            std::memcpy(bytes + size, text.data(), shortText);
        else
            std::memcpy(bytes + size, text.data(), text.size());
        size += text.size();
        offsets[row + 1] = static_cast<int32_t>(size);
    }
    return missing.finish(arrowType(ColumnType::Varchar), {std::move(offsetBuffer), arena.keep(size)}, arena);
}

} // namespace

Result<Chunk> readText(const Cells& cells, Dictionary& dictionary, Arena& arena)
{
    size_t firstFilled = 0;
    while (firstFilled < cells.count && cells[firstFilled].empty())
        ++firstFilled;
    if (firstFilled == cells.count)
        return nullptr;
    if (!dictionary.isFull()) {
        ARROW_ASSIGN_OR_RAISE(Chunk coded, readCoded(cells, dictionary, arena));
        if (coded)
            return coded;
    }
    return readPlain(cells, arena);
}

} // namespace casement::csv
