#include "core/csv/convert.h"

#include "core/csv/pipeline.h"
#include "core/csv/rowfilter.h"
#include "core/csv/textcolumn.h"
#include "core/table/gather.h"

namespace casement::csv {
namespace {

size_t blockSizeFor(const DraftMember& member, const ImportOptions& options)
{
    // A block and its index should fit in a core's cache, but a wide table needs enough rows in each batch.
    // A huge one needs more, as what describes the batches stays in memory when their cells do not.
    const Member& source = *member.source;
    const bool isHuge =
        std::max(source.size, source.storedSize * (source.decoders.empty() ? 1 : 4)) > (1 << 30);
    const bool fewRows = options.maxRows.value_or(INT64_MAX) <= 2000;
    const size_t bytesForEachColumn = fewRows ? 256 : isHuge ? 16'384 : 4096;
    const size_t usual = size_t{fewRows ? 64U : 384U} << 10;
    return options.blockSize.value_or(
        std::clamp(member.survey.layout.width * bytesForEachColumn, usual, size_t{16} << 20));
}

PipelineJob jobFor(const DraftMember& member, const ImportOptions& options)
{
    return {member.source, &member.survey, blockSizeFor(member, options), !options.maxRows};
}

bool isStale(const Piece& piece, const DraftColumn& column, Convention convention)
{
    if (column.choice.drop)
        return false;
    if (column.settled.type == ColumnType::Varchar)
        return piece.evidence.anyText && !piece.evidence.isText();
    return piece.evidence.under[convention].misfits > 0 ||
           (piece.convention != convention && piece.evidence.conventionMatters);
}

bool isStale(const DraftBlock& block, const DraftMember& member)
{
    for (size_t field = 0; field < block.pieces.size(); ++field) {
        if (isStale(block.pieces[field], *member.columns[field], member.conventions[field]))
            return true;
    }
    return false;
}

Status dropFilteredRows(Piece& piece, const DraftBlock& block, Arena& arena)
{
    if (!piece.chunk || !block.kept)
        return Status::OK();
    const ColumnType type =
        piece.evidence.isText() ? ColumnType::Varchar : piece.finding().type.value_or(ColumnType::Int64);
    ARROW_ASSIGN_OR_RAISE(const Chunk kept, takeRows(piece.chunk, type, *block.kept));
    return arena.adopt(kept).Value(&piece.chunk);
}

/// One thread's share of the work.
class Converter {
public:
    Converter(Draft& draft, const RowFilter* filter) : m_draft(draft), m_filter(filter) {}

    Status convert(size_t member, const IndexedBlock& block)
    {
        DraftBlock& result = m_draft.block(member, block.number);
        result.rows = static_cast<int64_t>(block.index.rowCount());
        result.bytes = block.text.size();
        result.setAside = result.blankRows = block.index.blankRows();
        for (const OddLine& odd : block.index.oddLines()) {
            result.setAside += odd.isSetAside() ? 1 : 0;
            m_draft.problems().add({member, block.firstLine + odd.line}, [&] {
                return Problem{.row = odd.isSetAside() ? -1 : block.firstRow + odd.row,
                               .reason = odd.reason(m_draft.members()[member].survey.layout.width),
                               .text = rawExcerpt(block.text.substr(odd.begin, odd.size))};
            });
        }
        result.pieces.resize(block.index.fieldCount());
        const std::vector<DraftColumn*> columns = m_draft.columnsOf(member, result.pieces.size());
        for (size_t field = 0; field < result.pieces.size(); ++field) {
            if (!columns[field]->choice.drop) {
                ARROW_ASSIGN_OR_RAISE(result.pieces[field],
                                      readPiece(cellsOf(block, field), *columns[field]));
            }
        }
        if (!m_filter)
            return Status::OK();
        ARROW_ASSIGN_OR_RAISE(const std::vector<uint32_t> kept,
                              m_filter->matchingRows(member, block, columns, result.pieces, m_arena));
        ARROW_ASSIGN_OR_RAISE(result.kept, m_keptArena.copy(kept));
        for (Piece& piece : result.pieces)
            ARROW_RETURN_NOT_OK(dropFilteredRows(piece, result, m_keptArena));
        return Status::OK();
    }

    Status reconvert(size_t memberIndex, const IndexedBlock& block)
    {
        DraftMember& member = m_draft.members()[memberIndex];
        DraftBlock& result = member.blocks[block.number];
        if (result.bytes != block.text.size() || result.pieces.size() != block.index.fieldCount() ||
            std::cmp_not_equal(result.rows, block.index.rowCount()))
            return changedMeanwhile();
        for (size_t field = 0; field < result.pieces.size(); ++field) {
            DraftColumn& column = *member.columns[field];
            if (!isStale(result.pieces[field], column, member.conventions[field]))
                continue;
            const Cells cells = cellsOf(block, field);
            const auto reportMisfit = [&](size_t row) {
                const int64_t line = block.firstLine + block.index.lineOf(row);
                m_draft.problems().add({memberIndex, line, static_cast<int64_t>(field) + 1}, [&] {
                    return Problem{.row = block.firstRow + static_cast<int64_t>(row),
                                   .reason = phrase("Does not fit the type %1 of %2, so it is missing.",
                                                    typeName(column.settled.type), column.settled.name),
                                   .text = rawExcerpt(cells[row])};
                });
            };
            ARROW_ASSIGN_OR_RAISE(
                result.pieces[field],
                column.settled.type == ColumnType::Varchar
                    ? readTextPiece(cells, column)
                    : readTyped(cells, column.rules, member.conventions[field], m_arena, reportMisfit));
            ARROW_RETURN_NOT_OK(dropFilteredRows(result.pieces[field], result, m_keptArena));
        }
        return Status::OK();
    }

private:
    Cells cellsOf(const IndexedBlock& block, size_t field) const
    {
        return block.index.cells(field, m_draft.options().missingValues);
    }

    Result<Piece> readPiece(const Cells& cells, DraftColumn& column)
    {
        if (!column.knownText) {
            ARROW_ASSIGN_OR_RAISE(Piece piece,
                                  readTyped(cells, column.rules, column.likelyConvention, m_arena));
            if (const std::optional<Convention> verdict = piece.evidence.verdict())
                column.likelyConvention = *verdict;
            if (!piece.evidence.isText())
                return piece;
            column.knownText = true;
        }
        return readTextPiece(cells, column);
    }

    Result<Piece> readTextPiece(const Cells& cells, DraftColumn& column)
    {
        ARROW_ASSIGN_OR_RAISE(Chunk chunk, readText(cells, column.dictionary, m_arena));
        const Evidence evidence = chunk ? Evidence::ofText() : Evidence();
        return Piece{.chunk = std::move(chunk), .evidence = evidence};
    }

    Draft& m_draft;
    const RowFilter* m_filter;
    Arena m_arena;
    /// For what a WHERE leaves, so that the room of the rest is used again.
    Arena m_keptArena;
};

using Conversion = Status (Converter::*)(size_t member, const IndexedBlock&);

/// `members` gives each job's place in the draft.
void run(Draft& draft, std::span<PipelineJob> jobs, std::span<const size_t> members, Conversion conversion,
         const RowFilter* filter, Progress& progress)
{
    runPipeline(jobs, draft.options().threads, progress, [&]() -> BlockWorker {
        return [=, converter = std::make_shared<Converter>(draft, filter)](const IndexedBlock& block) {
            return ((*converter).*conversion)(members[block.job], block);
        };
    });
}

} // namespace

std::vector<Status> convertAll(Draft& draft, const RowFilter* filter, Progress& progress)
{
    std::vector<PipelineJob> jobs;
    std::vector<size_t> members;
    int64_t total = 0;
    for (const DraftMember& member : draft.members()) {
        members.push_back(jobs.size());
        jobs.push_back(jobFor(member, draft.options()));
        total += member.source->storedSize;
    }
    progress.restart(total);

    if (const std::optional<int64_t> maxRows = draft.options().maxRows) {
        // How many rows a member may give depends on those before it.
        int64_t rowsLeft = *maxRows;
        for (size_t index = 0; index < jobs.size() && rowsLeft > 0; ++index) {
            jobs[index].maxRows = rowsLeft;
            run(draft, {&jobs[index], 1}, {&members[index], 1}, &Converter::convert, filter, progress);
            rowsLeft = jobs[index].status.ok() ? rowsLeft - draft.members()[index].rowCount() : 0;
        }
    } else {
        run(draft, jobs, members, &Converter::convert, filter, progress);
    }

    std::vector<Status> statuses;
    std::ranges::transform(jobs, std::back_inserter(statuses), &PipelineJob::status);
    return statuses;
}

Status reconvertStale(Draft& draft, Progress& progress)
{
    std::vector<PipelineJob> jobs;
    std::vector<size_t> members;
    int64_t total = 0;
    int64_t rowsLeft = draft.options().maxRows.value_or(INT64_MAX);
    for (size_t index = 0; index < draft.members().size(); ++index) {
        const DraftMember& member = draft.members()[index];
        PipelineJob job = jobFor(member, draft.options());
        job.maxRows = std::exchange(rowsLeft, rowsLeft - member.rowCount());
        job.maxBlocks = member.blocks.size();
        while (job.maxBlocks > 0 && !isStale(member.blocks[job.maxBlocks - 1], member))
            --job.maxBlocks;
        if (job.maxBlocks == 0)
            continue;
        jobs.push_back(job);
        members.push_back(index);
        total += member.source->storedSize;
    }
    if (jobs.empty())
        return Status::OK();
    progress.restart(total);
    run(draft, jobs, members, &Converter::reconvert, nullptr, progress);
    for (const PipelineJob& job : jobs)
        ARROW_RETURN_NOT_OK(job.status);
    return Status::OK();
}

} // namespace casement::csv
