#include "core/table/stack.h"

#include "core/table/format.h"
#include "core/table/reshape.h"

namespace casement {
namespace {

void reconcile(ColumnMatch& match, const Table& target, const Table& source)
{
    const Column& theirs = source.column(match.source);
    const ColumnType ours = match.column.type;
    if (source.isAllMissing(match.source))
        return;
    if (const QString signs = clashingCurrencies(match.column, theirs); !signs.isEmpty())
        match.conflict = phrase("It would mix amounts in %1.", signs);
    if (ours == theirs.type)
        return;
    // In a table with no rows, as one made to be appended to, text is the type that its maker chose.
    if (ours == ColumnType::Varchar && target.rowCount() > 0 && target.isAllMissing(match.target)) {
        match.column.type = theirs.type;
        match.column.format = theirs.format;
        return;
    }
    const std::optional<ColumnType> wider = widerType(ours, theirs.type);
    if (isTimestamp(ours) && isTimestamp(theirs.type))
        match.conflict = phrase("One has a time zone and the other has none.");
    else if (!wider)
        match.conflict =
            phrase("It is %1 in the target and %2 in the source.", typeName(ours), typeName(theirs.type));
    else if (!widensExactly(target, match.target, *wider) || !widensExactly(source, match.source, *wider))
        match.conflict = phrase("One holds doubles, and the other integers that a double would round.");
    else
        match.column.type = *wider;
}

Result<TablePtr> conform(const Table& table, const std::vector<ColumnMatch>& matches, int ColumnMatch::* side,
                         Progress& progress)
{
    std::vector<Column> columns;
    std::ranges::transform(matches, std::back_inserter(columns), &ColumnMatch::column);
    const auto edit = [&](size_t, Batch& batch) -> Status {
        const std::vector<Chunk> own = std::exchange(batch.chunks, {});
        for (const ColumnMatch& match : matches) {
            const int place = match.*side;
            const ColumnType type = match.column.type;

            ARROW_ASSIGN_OR_RAISE(batch.chunks.emplace_back(),
                                  place < 0 ? repeatedChunk(type, {}, batch.rows)
                                            : widenChunk(own[place], table.column(place).type, type));
        }
        return Status::OK();
    };
    return editBatches(table, std::move(columns), edit, progress);
}

} // namespace

std::vector<ColumnMatch> matchColumns(const Table& target, const Table& source)
{
    std::vector<ColumnMatch> matches;
    for (int index = 0; index < target.columnCount(); ++index) {
        const Column& column = target.column(index);
        ColumnMatch& match = matches.emplace_back(index, source.indexOf(column.name), column);
        if (match.source >= 0)
            reconcile(match, target, source);
    }
    for (int index = 0; index < source.columnCount(); ++index) {
        if (target.indexOf(source.column(index).name) < 0)
            matches.emplace_back(-1, index, source.column(index));
    }
    return matches;
}

Status checkMatches(std::span<const ColumnMatch> matches)
{
    for (const ColumnMatch& match : matches) {
        if (!match.conflict.isEmpty())
            return refuse("Column %1: %2", match.column.name, match.conflict);
    }
    return Status::OK();
}

Result<TablePtr> stack(const Table& target, const Table& source, const std::vector<ColumnMatch>& matches,
                       Progress& progress)
{
    ARROW_RETURN_NOT_OK(checkMatches(matches));
    ARROW_ASSIGN_OR_RAISE(const TablePtr top, conform(target, matches, &ColumnMatch::target, progress));
    ARROW_ASSIGN_OR_RAISE(const TablePtr bottom, conform(source, matches, &ColumnMatch::source, progress));
    std::vector<BatchPtr> batches = top->batches();
    std::ranges::copy(bottom->batches(), std::back_inserter(batches));
    return Table::make(top->columns(), std::move(batches));
}

} // namespace casement
