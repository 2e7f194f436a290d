#include "core/csv/assemble.h"

#include "core/base/parallel.h"
#include "core/import/origin.h"
#include "core/table/gather.h"

namespace casement::csv {
namespace {

/// A trailing delimiter on every line makes a last column with no name and no values.
size_t fieldsBeforeEmptyTail(const DraftMember& member)
{
    const QStringList& names = member.survey.layout.names;
    size_t count = member.columns.size();
    while (count > 1 && names.value(static_cast<qsizetype>(count) - 1).isEmpty() &&
           !member.evidenceOf(count - 1).anyText && member.columns[count - 1]->choice.rename.isEmpty())
        --count;
    return count;
}

struct Part {
    const DraftMember* member;
    const DraftBlock* block;
    int64_t firstRow;
};

class Assembler {
public:
    explicit Assembler(Draft& draft)
        : m_draft(draft), m_placeOf(draft.columns().size(), -1), m_origin(draft.options())
    {
    }

    Result<TablePtr> run()
    {
        std::vector<Part> parts;
        int64_t rows = 0;
        for (const DraftMember& member : m_draft.members()) {
            for (const DraftColumn* column : std::span(member.columns).first(fieldsBeforeEmptyTail(member)))
                ARROW_RETURN_NOT_OK(include(*column));
            for (const DraftBlock& block : member.blocks)
                parts.push_back({&member, &block, std::exchange(rows, rows + block.rows)});
        }
        if (m_columns.empty())
            return refuse("vars drops every column.");

        ARROW_ASSIGN_OR_RAISE(m_table, m_origin.columnsBefore(m_columns));
        std::vector<BatchPtr> batches(parts.size());
        PerThread<Arena> arenas;
        const auto makeOne = [&](size_t index) {
            return makeBatch(parts[index], arenas.own()).Value(&batches[index]);
        };
        ARROW_RETURN_NOT_OK(parallelFor(parts.size(), makeOne, m_draft.options().threads));
        return Table::make(m_table, std::move(batches));
    }

private:
    Status include(const DraftColumn& column)
    {
        if (m_placeOf[column.id] >= 0 || column.choice.drop)
            return Status::OK();
        m_placeOf[column.id] = static_cast<int>(m_columns.size());
        m_columns.push_back(column.settled);
        return column.dictionary.finish().Value(&m_dictionaries.emplace_back());
    }

    Result<BatchPtr> makeBatch(const Part& part, Arena& arena) const
    {
        const DraftBlock& block = *part.block;
        auto batch = std::make_shared<Batch>(block.keptRows());
        ARROW_ASSIGN_OR_RAISE(batch->chunks,
                              m_origin.chunks(*part.member->source, part.firstRow, block.rows));
        const size_t first = batch->chunks.size();
        for (size_t place = 0; block.kept && place < first; ++place) {
            Chunk& chunk = batch->chunks[place];
            ARROW_ASSIGN_OR_RAISE(chunk, takeRows(chunk, m_table[place].type, *block.kept));
        }
        batch->chunks.resize(first + m_columns.size());
        const std::span<Chunk> chunks = std::span(batch->chunks).subspan(first);

        for (size_t field = 0; field < block.pieces.size(); ++field) {
            const Piece& piece = block.pieces[field];
            const int place = m_placeOf[part.member->columns[field]->id];
            if (place < 0 || !piece.chunk)
                continue;
            if (piece.chunk->type == codedTextType())
                piece.chunk->dictionary = m_dictionaries[place];
            const ColumnType type = m_columns[place].type;
            ARROW_ASSIGN_OR_RAISE(chunks[place],
                                  widenChunk(piece.chunk, piece.finding().type.value_or(type), type));
        }
        for (size_t place = 0; place < chunks.size(); ++place) {
            if (!chunks[place]) {
                ARROW_ASSIGN_OR_RAISE(chunks[place], repeatedChunk(m_columns[place].type, {}, batch->rows));
            }
        }
        // Those that were widened or made up here.
        ARROW_RETURN_NOT_OK(arena.adoptNew(batch->chunks));
        return batch;
    }

    Draft& m_draft;
    /// By the draft's column: its place in the table, or -1.
    std::vector<int> m_placeOf;
    std::vector<Column> m_columns;
    /// The origin's columns, then those.
    std::vector<Column> m_table;
    std::vector<Chunk> m_dictionaries;
    OriginColumns m_origin;
};

} // namespace

Result<TablePtr> assemble(Draft& draft)
{
    return Assembler(draft).run();
}

} // namespace casement::csv
