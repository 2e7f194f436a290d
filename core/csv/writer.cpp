#include "core/csv/writer.h"

#include "core/base/parallel.h"
#include "core/table/literal.h"

namespace casement::csv {
namespace {

/// Other delimiters, a leading # or ' and a backslash are quoted too, so that no reader has to guess.
void appendText(std::string_view text, std::string& out)
{
    static constexpr auto special = [] {
        std::array<bool, 256> table{};
        for (const char c : std::string_view(",\"\r\n;\t|\\"))
            table[static_cast<uint8_t>(c)] = true;
        return table;
    }();
    if (text.empty())
        return;
    const bool oddEdge =
        isBlank(text.front()) || isBlank(text.back()) || text.front() == '#' || text.front() == '\'';
    if (!oddEdge && std::ranges::none_of(text, [](char c) { return special[static_cast<uint8_t>(c)]; })) {
        out.append(text);
        return;
    }
    out.push_back('"');
    for (size_t quote = text.find('"'); quote != text.npos; quote = text.find('"')) {
        out.append(text.substr(0, quote + 1)).push_back('"');
        text.remove_prefix(quote + 1);
    }
    out.append(text).push_back('"');
}

class CellWriter {
public:
    CellWriter(const arrow::ArrayData& chunk, ColumnType type)
        : m_chunk(chunk), m_type(type), m_present(chunk)
    {
        if (holdsBytes(type))
            m_texts.emplace(chunk);
    }

    void append(int64_t row, std::string& out) const
    {
        char buffer[longestSpelling];
        if (m_type == ColumnType::Varbinary)
            out += spell(valueAt(m_chunk, m_type, row), m_type);
        else if (m_texts)
            appendText((*m_texts)[row], out);
        else if (m_present[row])
            out.append(buffer, spellAt(row, buffer) - buffer);
    }

private:
    char* spellAt(int64_t row, char* out) const
    {
        if (m_type == ColumnType::Double)
            return spellDouble(out, m_chunk.GetValues<double>(1)[row]);
        const bool narrow = m_type == ColumnType::Date;
        return spellInteger(
            out, narrow ? m_chunk.GetValues<int32_t>(1)[row] : m_chunk.GetValues<int64_t>(1)[row], m_type);
    }

    const arrow::ArrayData& m_chunk;
    ColumnType m_type;
    Presence m_present;
    std::optional<TextCells> m_texts;
};

void appendRows(const Table& table, const Batch& batch, std::string_view header, std::string& out)
{
    std::vector<CellWriter> cells;
    cells.reserve(batch.chunks.size());
    for (int column = 0; column < table.columnCount(); ++column)
        cells.emplace_back(*batch.chunks[column], table.column(column).type);
    for (int64_t row = 0; row < batch.rows; ++row) {
        const size_t start = out.size();
        for (const CellWriter& cell : cells) {
            cell.append(row, out);
            out.push_back(',');
        }
        out.back() = '\n';
        // Readers set aside bare delimiters and a repeat of the header, but not if the first cell is quoted.
        const std::string_view line = std::string_view(out).substr(start);
        if (line.size() == cells.size() || (line == header && line.front() != '"')) {
            out.insert(start + line.find_first_of(",\n"), 1, '"');
            out.insert(start, 1, '"');
        }
    }
}

} // namespace

Status writeTable(const Table& table, const std::function<Status(std::string&)>& encode,
                  const std::function<Status(std::string_view)>& write, Progress& progress)
{
    std::string header;
    for (const Column& column : table.columns()) {
        appendText(column.name.toStdString(), header);
        header.push_back(',');
    }
    header.back() = '\n';

    // Stretch 0 is the header, and the others are the batches.
    const size_t count = table.batches().size() + 1;
    progress.restart(static_cast<int64_t>(count));
    return parallelInOrder<std::string>(
        count,
        [&](size_t index, std::string& text) {
            ARROW_RETURN_NOT_OK(progress.check());
            text = index == 0 ? header : "";
            if (index > 0)
                appendRows(table, *table.batches()[index - 1], header, text);
            return encode ? encode(text) : Status::OK();
        },
        [&](const std::string& text) {
            progress.advance(1);
            return write(text);
        });
}

} // namespace casement::csv
