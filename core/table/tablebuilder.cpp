#include "core/table/tablebuilder.h"

namespace casement {
namespace {

/// False if the dictionary fills up.
bool codePlain(const arrow::ArrayData& texts, Dictionary& dictionary, TextCode* codes)
{
    Dictionary::Coder coder(dictionary);
    const TextCells cells(texts);
    const char* const end = texts.GetValues<char>(2, texts.buffers[2]->size());
    std::array<char, CodeTable::overread> padded{};
    for (int64_t row = 0; row < texts.length; ++row) {
        std::string_view text = cells[row];
        if (!text.empty() && end - text.data() < std::ssize(padded))
            text = {padded.data(), text.copy(padded.data(), padded.size())};
        const int code = text.empty() ? 0 : coder.codeOf(text);
        if (code == CodeTable::absent)
            return false;
        codes[row] = static_cast<TextCode>(code);
    }
    return true;
}

} // namespace

bool TableBuilder::recode(const arrow::ArrayData& chunk, size_t column, Workplace& place, TextCode* codes)
{
    Renumbering& known = place.renumberings[column];
    if (known.dictionary != chunk.dictionary) {
        known = {nullptr, std::vector<TextCode>(chunk.dictionary->length)};
        if (!codePlain(*chunk.dictionary, m_dictionaries[column], known.codes.data()))
            return false;
        known.dictionary = chunk.dictionary;
    }
    if (chunk.GetNullCount() > 0)
        std::fill_n(codes, chunk.length, 0);
    forEachValue<TextCode>(
        chunk, [codes, own = known.codes.data()](int64_t row, TextCode code) { codes[row] = own[code]; });
    return true;
}

/// Gives codes that lack their dictionary, or plain text if there are too many distinct values.
Result<Chunk> TableBuilder::keepText(const Chunk& chunk, size_t column, Workplace& place)
{
    Dictionary& dictionary = m_dictionaries[column];
    Arena& arena = place.arena;
    if (!dictionary.isFull() && chunk->offset == 0 && chunk->GetNullCount() < chunk->length) {
        ARROW_ASSIGN_OR_RAISE(TextCode* const codes, arena.reserve<TextCode>(chunk->length));
        if (isCoded(*chunk) ? recode(*chunk, column, place, codes) : codePlain(*chunk, dictionary, codes))
            return arena.adopt(arrow::ArrayData::Make(
                codedTextType(), chunk->length,
                {chunk->buffers[0], arena.keep(chunk->length * sizeof(TextCode))}, chunk->GetNullCount()));
    }
    ARROW_ASSIGN_OR_RAISE(const Chunk plain, plainText(chunk));
    return arena.adopt(plain);
}

TableBuilder::TableBuilder(std::vector<Column> columns) : m_columns(std::move(columns))
{
    while (m_dictionaries.size() < m_columns.size())
        m_dictionaries.emplace_back(m_columns.size());
}

Result<TableBuilder::Kept> TableBuilder::keep(const Batch& batch)
{
    Workplace& place = m_workplaces.own();
    auto kept = std::make_shared<Batch>(batch);
    for (size_t column = 0; column < m_columns.size(); ++column) {
        Chunk& chunk = kept->chunks[column];
        ARROW_ASSIGN_OR_RAISE(chunk, m_columns[column].type == ColumnType::Varchar
                                         ? keepText(chunk, column, place)
                                         : place.arena.adopt(chunk));
    }
    return kept;
}

Result<TablePtr> TableBuilder::finish(const std::vector<Kept>& batches) const
{
    for (size_t column = 0; column < m_columns.size(); ++column) {
        ARROW_ASSIGN_OR_RAISE(const Chunk dictionary, m_dictionaries[column].finish());
        for (const Kept& batch : batches) {
            if (batch->chunks[column]->type == codedTextType())
                batch->chunks[column]->dictionary = dictionary;
        }
    }
    return Table::make(m_columns, {batches.begin(), batches.end()});
}

} // namespace casement
