#include "core/query/query.h"

#include "core/base/parallel.h"
#include "core/expr/filter.h"
#include "core/expr/program.h"
#include "core/table/arena.h"
#include "core/table/reshape.h"

namespace casement {
namespace {

using RowsByBatch = std::vector<BulkArray<uint32_t>>;

int64_t countMissing(const Table& table, int column, const RowsByBatch& rows)
{
    int64_t count = 0;
    for (size_t index = 0; index < rows.size(); ++index) {
        const arrow::ArrayData& chunk = *table.batches()[index]->chunks[column];
        if (chunk.GetNullCount() > 0)
            count += std::ranges::count_if(
                rows[index], [present = Presence(chunk)](uint32_t row) { return !present[row]; });
    }
    return count;
}

Result<View> viewOf(const TablePtr& table, const RowsByBatch& rows)
{
    std::vector<int64_t> firsts{0};
    for (const BulkArray<uint32_t>& kept : rows)
        firsts.push_back(firsts.back() + std::ssize(kept));
    if (firsts.back() == table->rowCount())
        return View(table);
    ARROW_ASSIGN_OR_RAISE(const auto picks, BulkArray<Pick>::make(firsts.back()));
    std::ignore = parallelFor(rows.size(), [&](size_t batch) {
        std::ranges::transform(rows[batch], picks.data() + firsts[batch],
                               [&](uint32_t row) { return Pick{static_cast<uint32_t>(batch), row}; });
        return Status::OK();
    });
    return View(table, picks);
}

} // namespace

Result<Filtered> filterRows(const TablePtr& table, const QString& where, Progress& progress)
{
    if (where.trimmed().isEmpty())
        return Filtered{View(table)};
    ARROW_ASSIGN_OR_RAISE(const expr::Filter filter, expr::Filter::compile(where, expr::Scope::of(*table)));
    RowsByBatch rows(table->batches().size());
    PerThread<Arena> arenas;
    progress.restart(std::ssize(rows));
    ARROW_RETURN_NOT_OK(parallelFor(rows.size(), [&](size_t index) -> Status {
        ARROW_RETURN_NOT_OK(progress.step());
        ARROW_ASSIGN_OR_RAISE(const std::vector<uint32_t> kept,
                              filter.matchingRows(*table->batches()[index]));
        return arenas.own().copy(kept).Value(&rows[index]);
    }));
    ARROW_ASSIGN_OR_RAISE(const View view, viewOf(table, rows));
    return Filtered{view,
                    filter.notes(*table, [&](int column) { return countMissing(*table, column, rows); })};
}

Result<TablePtr> addComputedColumns(const TablePtr& table, const QString& text,
                                    const std::vector<Column>& wanted, Progress& progress)
{
    if (text.trimmed().isEmpty() && wanted.empty())
        return table;
    ARROW_ASSIGN_OR_RAISE(const expr::Program program, expr::Program::compile(text, expr::Scope::of(*table)));
    const auto compute = [&](size_t, Batch& batch) { return program.run(batch).Value(&batch.chunks); };
    ARROW_ASSIGN_OR_RAISE(TablePtr computed, editBatches(*table, program.columns(), compute, progress));
    if (!wanted.empty()) {
        QStringList names;
        std::ranges::transform(wanted, std::back_inserter(names), &Column::name);
        ARROW_RETURN_NOT_OK(within("computedVars", project(*computed, names).Value(&computed)));
        std::vector<Column> columns = wanted;
        for (int index = 0; index < computed->columnCount(); ++index)
            columns[index].type = computed->column(index).type;
        computed = Table::make(std::move(columns), computed->batches());
    }
    return beside(*table, *computed);
}

Result<Filtered> runQuery(const TablePtr& table, const Query& query, Progress& progress)
{
    TablePtr whole;
    Filtered result;
    ARROW_RETURN_NOT_OK(
        within("computedVarsProgram",
               addComputedColumns(table, query.program, query.computedVars, progress).Value(&whole)));
    ARROW_RETURN_NOT_OK(within("where", filterRows(whole, query.where, progress).Value(&result)));
    ARROW_ASSIGN_OR_RAISE(result.view, sortRows(result.view, query.orderBy, progress));
    if (!query.vars.isEmpty()) {
        ARROW_ASSIGN_OR_RAISE(whole, project(*whole, query.vars));
        result.view = result.view.over(whole);
    }
    return result;
}

} // namespace casement
