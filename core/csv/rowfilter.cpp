#include "core/csv/rowfilter.h"

#include "core/base/names.h"
#include "core/expr/compose.h"
#include "core/import/origin.h"
#include "core/table/chunkbuilder.h"

namespace casement::csv {

Typing Typing::of(Draft& draft)
{
    Typing typing;
    int64_t rows = 0;
    for (const DraftMember& member : draft.members()) {
        for (size_t field = 0; field < member.columns.size(); ++field) {
            const DraftColumn& column = *member.columns[field];
            const Evidence evidence = member.evidenceOf(field);
            Reading& reading = typing.columns[nameKey(column.name())];
            if (evidence.anyText || column.settled.type != ColumnType::Varchar)
                reading.type = column.settled.type;
            if (evidence.conventionMatters && column.settled.type != ColumnType::Varchar)
                reading.conventions[typing.firstRows.size()] = member.conventions[field];
        }
        typing.firstRows.push_back(std::exchange(rows, rows + member.rowCount()));
    }
    return typing;
}

Result<RowFilter> RowFilter::plan(Draft& draft, const Typing& guess)
{
    const QString& where = draft.options().where;
    std::vector<Column> data;
    for (const DraftColumn& column : draft.columns()) {
        if (!column.choice.drop)
            data.push_back({column.name()});
    }
    // Columns for surplus fields may yet turn up.
    for (const QString& name : expr::namesIn(where)) {
        if (isMadeName(name) &&
            std::ranges::none_of(data, [&](const Column& column) { return sameName(column.name, name); }))
            data.push_back({name});
    }
    RowFilter filter;
    filter.m_draft = &draft;
    filter.m_guess = guess;
    ARROW_ASSIGN_OR_RAISE(std::vector<Column> columns, OriginColumns(draft.options()).columnsBefore(data));
    const int origins = filter.m_originCount = static_cast<int>(columns.size() - data.size());
    ARROW_ASSIGN_OR_RAISE(
        const expr::Filter untyped,
        expr::Filter::compile(where, {Table(columns, {}), [&](int column) { return column >= origins; }}));
    filter.m_readColumns = untyped.readColumns();

    const auto guessed = [&](const Column& column) { return guess.columns.value(nameKey(column.name)).type; };
    for (Column& column : std::span(columns).subspan(origins))
        column.type = guessed(column).value_or(ColumnType::Varchar);
    filter.m_scope = Table::make(columns, {});
    filter.m_filter = expr::Filter::compile(
        where, {*filter.m_scope, [&](int column) { return column >= origins && !guessed(columns[column]); }});
    return filter;
}

Convention RowFilter::conventionOf(const QString& key, size_t member) const
{
    const auto reading = m_guess.columns.find(key);
    if (reading == m_guess.columns.end() || reading->conventions.empty())
        return PointAndMonthFirst;
    const auto own = reading->conventions.find(member);
    return (own == reading->conventions.end() ? reading->conventions.begin() : own)->second;
}

int64_t RowFilter::firstRowOf(size_t member) const
{
    return member < m_guess.firstRows.size() ? m_guess.firstRows[member] : 0;
}

Result<std::vector<uint32_t>> RowFilter::matchingRows(size_t member, const IndexedBlock& block,
                                                      std::span<DraftColumn* const> fields,
                                                      std::span<const Piece> pieces, Arena& arena) const
{
    Batch batch{static_cast<int64_t>(block.index.rowCount())};
    if (!m_filter.ok() || batch.rows == 0)
        return std::vector<uint32_t>();
    const ImportOptions& options = m_draft->options();
    ARROW_ASSIGN_OR_RAISE(batch.chunks,
                          OriginColumns(options).chunks(*m_draft->members()[member].source,
                                                        firstRowOf(member) + block.firstRow, batch.rows));
    batch.chunks.resize(m_scope->columnCount());
    for (const int index : m_readColumns) {
        const Column& column = m_scope->column(index);
        Chunk& chunk = batch.chunks[index];
        for (size_t field = 0; !chunk && field < pieces.size(); ++field) {
            if (!fields[field]->choice.drop && sameName(fields[field]->name(), column.name)) {
                ARROW_ASSIGN_OR_RAISE(chunk, cellsAsGuessed(column, member,
                                                            block.index.cells(field, options.missingValues),
                                                            *fields[field], pieces[field], arena));
            }
        }
        if (!chunk) {
            ARROW_ASSIGN_OR_RAISE(chunk, repeatedChunk(column.type, {}, batch.rows));
        }
    }
    return m_filter->matchingRows(batch);
}

/// Null if all are missing.
Result<Chunk> RowFilter::cellsAsGuessed(const Column& column, size_t member, const Cells& cells,
                                        const DraftColumn& draft, const Piece& piece, Arena& arena) const
{
    if (column.type == ColumnType::Varchar) {
        if (piece.chunk && piece.chunk->type == arrowType(column.type))
            return piece.chunk;
        ChunkBuilder builder(column.type);
        Scratch<char> scratch;
        for (size_t row = 0; row < cells.count; ++row)
            builder.addText(cells.value(row, scratch));
        return builder.finish();
    }
    const Convention convention = conventionOf(nameKey(column.name), member);
    if (piece.finding().type == column.type &&
        (piece.convention == convention || !piece.evidence.conventionMatters))
        return piece.chunk;
    const Notation& notation = draft.rules.notations[convention];
    ARROW_ASSIGN_OR_RAISE(const Piece forced,
                          readTyped(cells, {{notation, notation}, column.type}, convention, arena));
    return forced.chunk ? widenChunk(forced.chunk, forced.finding().type.value_or(column.type), column.type)
                        : forced.chunk;
}

bool RowFilter::wasRight(const Typing& settled) const
{
    return std::ranges::all_of(m_readColumns, [&](int index) {
        const Column& column = m_scope->column(index);
        if (index < m_originCount)
            return column.type == ColumnType::Varchar || m_guess.firstRows == settled.firstRows;
        const QString key = nameKey(column.name);
        const Typing::Reading reading = settled.columns.value(key);
        return reading.type == m_guess.columns.value(key).type &&
               std::ranges::all_of(reading.conventions, [&](const auto& each) {
                   return conventionOf(key, each.first) == each.second;
               });
    });
}

} // namespace casement::csv
