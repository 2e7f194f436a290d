#include "core/csv/writer.h"

#include "core/base/parallel.h"
#include "core/base/scratch.h"
#include "core/table/literal.h"

#include <array>

namespace casement::csv {
namespace {

/// Other delimiters, a leading # or ' and a backslash are quoted too, so that no reader has to guess.
bool needsQuotes(std::string_view text)
{
    static constexpr auto special = [] {
        std::array<uint8_t, 256> table{};
        for (const char c : std::string_view(",\"\r\n;\t|\\"))
            table[static_cast<uint8_t>(c)] = 1;
        return table;
    }();
    return isBlank(text.front()) || isBlank(text.back()) || text.front() == '#' || text.front() == '\'' ||
           std::ranges::any_of(text, [](char c) { return special[static_cast<uint8_t>(c)] != 0; });
}

size_t roomForText(size_t bytes, size_t cells)
{
    return 2 * bytes + 2 * cells;
}

char* writeText(char* out, std::string_view text)
{
    if (text.empty() || !needsQuotes(text))
        return std::ranges::copy(text, out).out;
    *out++ = '"';
    for (size_t quote = text.find('"'); quote != text.npos; quote = text.find('"')) {
        out = std::copy_n(text.data(), quote + 1, out);
        *out++ = '"';
        text.remove_prefix(quote + 1);
    }
    out = std::ranges::copy(text, out).out;
    *out++ = '"';
    return out;
}

/// A column's cells as they are to be written. Spelling a column at a time keeps the loops tight.
class SpelledCells {
public:
    /// So many bytes can be read from the start of any cell.
    static constexpr size_t overread = 32;

    void spell(const arrow::ArrayData& chunk, ColumnType type)
    {
        m_cells.reserve(chunk.length);
        if (chunk.GetNullCount() > 0)
            std::fill_n(m_cells.data(), chunk.length, std::string_view(nothing.data(), 0));
        if (isCoded(chunk))
            spellCoded(chunk);
        else if (holdsBytes(type))
            spellTexts(chunk, type, m_cells.data());
        else
            spellNumbers(chunk, type);
    }

    const std::string_view* cells() const { return m_cells.data(); }
    /// No less than the bytes of all cells.
    size_t mostBytes() const { return m_mostBytes; }

private:
    static constexpr std::array<char, overread> nothing{};

    void spellNumbers(const arrow::ArrayData& chunk, ColumnType type)
    {
        m_dictionary = nullptr;
        char* out = m_bytes.reserve(chunk.length * longestSpelling + overread);
        forEachNumber(chunk, type, [&, cells = m_cells.data()](int64_t row, auto value) {
            char* const begin = out;
            if constexpr (std::is_same_v<decltype(value), double>)
                out = spellDouble(out, value);
            else
                out = spellInteger(out, value, type);
            cells[row] = {begin, out};
        });
        m_mostBytes = out - m_bytes.data();
    }

    void spellTexts(const arrow::ArrayData& chunk, ColumnType type, std::string_view* spelled)
    {
        m_dictionary = nullptr;
        const TextCells texts(chunk);
        char* out = m_bytes.reserve(roomForText(byteCount(chunk, type), chunk.length) + overread);
        for (int64_t row = 0; row < chunk.length; ++row) {
            char* const begin = out;
            out = type == ColumnType::Varchar
                      ? writeText(out, texts[row])
                      : std::ranges::copy(casement::spell(valueAt(chunk, type, row), type), out).out;
            spelled[row] = {begin, out};
        }
        m_mostBytes = out - m_bytes.data();
    }

    void spellCoded(const arrow::ArrayData& chunk)
    {
        if (m_dictionary != chunk.dictionary) {
            spellTexts(*chunk.dictionary, ColumnType::Varchar, m_entries.reserve(chunk.dictionary->length));
            m_dictionary = chunk.dictionary;
        }
        size_t bytes = 0;
        forEachValue<TextCode>(
            chunk, [&, cells = m_cells.data(), entries = m_entries.data()](int64_t row, TextCode code) {
                cells[row] = entries[code];
                bytes += entries[code].size();
            });
        m_mostBytes = bytes;
    }

    Scratch<std::string_view> m_cells;
    Scratch<char> m_bytes;
    size_t m_mostBytes = 0;
    /// Set while m_bytes and m_entries hold its texts.
    Chunk m_dictionary;
    Scratch<std::string_view> m_entries;
};

/// What one thread reuses from batch to batch.
class BatchWriter {
public:
    std::string text;

    void write(const Table& table, const Batch& batch, std::string_view header)
    {
        // A part's cells should stay in the cache until they are joined into rows.
        const int64_t rowsEach = std::max(64, 16'384 / table.columnCount());
        m_columns.resize(batch.chunks.size());
        text.clear();
        for (int64_t first = 0; first < batch.rows; first += rowsEach) {
            const int64_t rows = std::min(rowsEach, batch.rows - first);
            for (int column = 0; column < table.columnCount(); ++column)
                m_columns[column].spell(*batch.chunks[column]->Slice(first, rows), table.column(column).type);
            appendRows(rows, header);
        }
    }

private:
    void appendRows(int64_t rows, std::string_view header)
    {
        size_t room = rows * (m_columns.size() + 2) + SpelledCells::overread;
        for (const SpelledCells& column : m_columns)
            room += column.mostBytes();
        char* out = m_lines.reserve(room);
        for (int64_t row = 0; row < rows; ++row) {
            char* const start = out;
            for (const SpelledCells& column : m_columns) {
                const std::string_view cell = column.cells()[row];
                if (cell.size() <= SpelledCells::overread)
                    std::memcpy(out, cell.data(), SpelledCells::overread);
                else
                    std::memcpy(out, cell.data(), cell.size());
                out += cell.size();
                *out++ = ',';
            }
            out[-1] = '\n';
            // Readers set aside bare delimiters and a repeat of the header, but not if the first cell is
            // quoted.
            const std::string_view line(start, out);
            if (line.size() == m_columns.size() ||
                (line.front() == header.front() && line == header && line.front() != '"')) {
                std::string quoted = '"' + std::string(line);
                out = std::ranges::copy(quoted.insert(quoted.find_first_of(",\n"), 1, '"'), start).out;
            }
        }
        text.append(m_lines.data(), out - m_lines.data());
    }

    std::vector<SpelledCells> m_columns;
    Scratch<char> m_lines;
};

std::string headerOf(const Table& table)
{
    std::string header;
    for (const Column& column : table.columns()) {
        const std::string name = column.name.toStdString();
        std::string room(roomForText(name.size(), 1), '\0');
        header.append(room.data(), writeText(room.data(), name)).push_back(',');
    }
    header.back() = '\n';
    return header;
}

} // namespace

Status writeTable(const Table& table, const std::function<void(std::string&)>& encode,
                  const std::function<Status(std::string_view)>& write, Progress& progress)
{
    const std::string header = headerOf(table);
    // Stretch 0 is the header, and the others are the batches.
    const size_t count = table.batches().size() + 1;
    progress.restart(static_cast<int64_t>(count));
    return parallelInOrder<BatchWriter>(
        count,
        [&](size_t index, BatchWriter& writer) {
            if (index == 0)
                writer.text = header;
            else
                writer.write(table, *table.batches()[index - 1], header);
            if (encode)
                encode(writer.text);
            return progress.step();
        },
        [&](const BatchWriter& writer) { return write(writer.text); });
}

} // namespace casement::csv
