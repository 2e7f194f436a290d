#pragma once

#include "core/csv/blockreader.h"
#include "core/csv/cells.h"
#include "core/csv/rowparser.h"

namespace casement::csv {

/// A line that is a problem. Lines and rows count from 0 at the start of the block.
struct OddLine {
    enum class Kind : uint8_t { Short, Long, StrayQuote, Comment, Footer, RepeatedHeader };

    Kind kind;
    uint32_t line;
    uint32_t row;
    uint32_t fields;
    uint32_t begin;
    uint32_t size;

    bool isSetAside() const { return kind >= Kind::Comment; }
    QString reason(size_t width) const;
};

/// Where each cell of a block lies. Irregular rows are rewritten as regular ones in the block's appendix,
/// so that converting a column is one loop with no cases.
class RowIndex {
public:
    /// The block must start at the start of a row, and outlive the index's use.
    void build(TextBlock& block, const Layout& layout, size_t maxRows = SIZE_MAX);

    size_t rowCount() const { return m_rowCount; }
    /// The bytes and lines that were indexed. The rest waits for the next block.
    size_t usedBytes() const { return m_position; }
    int64_t usedLines() const { return m_line; }
    /// Why indexing cannot go on, if a limit stopped it.
    Status limitError(int64_t firstLine) const;

    int64_t blankRows() const { return m_blankRows; }
    const std::vector<OddLine>& oddLines() const { return m_oddLines; }
    int64_t lineOf(size_t row) const { return m_rowLines.data()[row]; }

    /// The layout's width, and any surplus fields.
    size_t fieldCount() const { return m_layout->width + m_surplus.size(); }
    /// Valid until the next call.
    Cells cells(size_t field, std::span<const std::string> missingValues);

private:
    enum class Footer { No, Yes, CannotTell };
    struct SurplusCell {
        uint32_t row;
        uint32_t begin;
        uint32_t end;
    };

    void reserveRows(size_t more);
    void addRegularRows(size_t maxRows);
    bool addOneRow(const RowParser& parser);
    void rewriteRow(const RowParser& parser);
    uint32_t rewriteField(const RowParser& parser, const Field& field);
    void noteOdd(OddLine::Kind kind);
    bool isComment() const;
    Footer footerAt(size_t position, const RowParser& parser) const;

    TextBlock* m_block = nullptr;
    const Layout* m_layout = nullptr;
    size_t m_position = 0;
    uint32_t m_line = 0;
    size_t m_rowCount = 0;
    Scratch<uint32_t> m_beforeRows;
    Scratch<uint32_t> m_rowLines;
    Scratch<uint32_t> m_cellEnds;
    bool m_untidy = false;
    bool m_doubledQuotes = false;

    Row m_row;
    RowParser::Outcome m_outcome = RowParser::Outcome::Done;
    bool m_inFooter = false;
    int64_t m_blankRows = 0;
    std::vector<OddLine> m_oddLines;
    std::string m_appendix;
    std::string m_value;
    std::vector<std::vector<SurplusCell>> m_surplus;
    std::vector<uint32_t> m_surplusBounds;
};

/// The refusal for a row that RowParser gave up on.
Status rowLimitError(RowParser::Outcome outcome, int64_t line);

} // namespace casement::csv
