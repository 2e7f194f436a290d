#pragma once

#include "core/formats/excel/cellrange.h"
#include "core/formats/excel/serials.h"

namespace casement::excel {

/// Writes a sheet's cells as delimited text, a line a row, so that they get the typing of any text file.
class SheetText {
public:
    struct Settings {
        CellRange range;
        /// The columns that every line has. Unset, nothing is written and they are only measured.
        std::optional<std::pair<int, int>> columns;
        char decimalMark = '.';
    };

    SheetText(Settings settings, bool countsFrom1904)
        : m_settings(std::move(settings)), m_from1904(countsFrom1904)
    {
    }

    // Cells come row by row, from left to right.
    void addText(int64_t row, int column, std::string_view text);
    void addNumber(int64_t row, int column, double number, NumberKind kind);
    /// The number as the file spells it.
    void addNumber(int64_t row, int column, std::string_view digits, NumberKind kind);
    void finish();

    /// What has been written and not yet taken away.
    std::string& text() { return m_text; }
    const Status& status() const { return m_status; }
    /// No later cell matters.
    bool isDone() const { return m_done || !m_status.ok(); }
    /// The first and last columns with a value in the first rows.
    const std::optional<std::pair<int, int>>& measured() const { return m_measured; }

private:
    /// Tells whether the cell is to be written.
    bool moveTo(int64_t row, int column);
    void endLine();

    Settings m_settings;
    bool m_from1904;
    std::string m_text;
    int64_t m_row = m_settings.range.top;
    /// Of the last cell on the current line, or -1.
    int m_column = -1;
    int64_t m_filledRows = 0;
    std::optional<std::pair<int, int>> m_measured;
    bool m_done = false;
    Status m_status;
};

} // namespace casement::excel
