#pragma once

#include "core/csv/draft.h"
#include "core/csv/pipeline.h"
#include "core/expr/filter.h"

namespace casement::csv {

/// How a settled draft read its columns.
struct Typing {
    struct Reading {
        /// None if the column has no values.
        std::optional<ColumnType> type;
        /// By member, where it matters.
        std::map<size_t, Convention> conventions;
    };

    /// By nameKey().
    QHash<QString, Reading> columns;
    /// By member.
    std::vector<int64_t> firstRows;

    static Typing of(Draft& draft);
};

/// A WHERE applied to each block as it is read. A column's type is certain only at the end of a load, so the
/// filter works on a guess, and the load starts again if that was wrong.
class RowFilter {
public:
    /// Refuses at once a WHERE that no types could mend.
    static Result<RowFilter> plan(Draft& draft, const Typing& guess);

    /// Safe on any thread.
    Result<std::vector<uint32_t>> matchingRows(size_t member, const IndexedBlock& block,
                                               std::span<DraftColumn* const> fields,
                                               std::span<const Piece> pieces, Arena& arena) const;

    bool wasRight(const Typing& settled) const;
    /// Why the WHERE does not suit the guessed types, if it does not. Then no row matches.
    const Status& status() const { return m_filter.status(); }

private:
    Convention conventionOf(const QString& key, size_t member) const;
    int64_t firstRowOf(size_t member) const;
    Result<Chunk> cellsAsGuessed(const Column& column, size_t member, const Cells& cells,
                                 const DraftColumn& draft, const Piece& piece, Arena& arena) const;

    Draft* m_draft = nullptr;
    Typing m_guess;
    /// The origin's columns, then the data's.
    TablePtr m_scope;
    int m_originCount = 0;
    std::vector<int> m_readColumns;
    Result<expr::Filter> m_filter;
};

} // namespace casement::csv
