#include "core/table/formulas.h"

#include "core/table/literal.h"

namespace casement {
namespace {

bool hasFormula(const arrow::ArrayData& chunk)
{
    const TextCells cells(chunk);
    for (int64_t row = 0; row < chunk.length; ++row) {
        if (looksLikeFormula(cells[row]))
            return true;
    }
    return false;
}

bool hasFormula(const Table& table, int column)
{
    Chunk harmless;
    for (const BatchPtr& batch : table.batches()) {
        const arrow::ArrayData& chunk = *batch->chunks[column];
        if (isCoded(chunk) && (chunk.dictionary == harmless || !hasFormula(*chunk.dictionary)))
            harmless = chunk.dictionary;
        else if (hasFormula(chunk))
            return true;
    }
    return false;
}

} // namespace

bool looksLikeFormula(std::string_view text)
{
    while (!text.empty() && static_cast<uint8_t>(text.front()) <= ' ')
        text.remove_prefix(1);
    const bool signFirst =
        text.size() > 1 && (text.front() == '-' || text.front() == '+' || text.front() == '@');
    return text.starts_with('=') || (signFirst && !parseNumber(text, {.lenient = true}));
}

int columnWithFormulas(const Table& table)
{
    for (int index = 0; index < table.columnCount(); ++index) {
        const Column& column = table.column(index);
        if (looksLikeFormula(column.name.toStdString()) ||
            (column.type == ColumnType::Varchar && hasFormula(table, index)))
            return index;
    }
    return -1;
}

} // namespace casement
