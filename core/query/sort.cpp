#include "core/query/sort.h"

#include "core/base/parallel.h"
#include "core/query/keysort.h"

namespace casement {

Result<View> sortRows(const View& view, const std::vector<SortKey>& keys, Progress& progress)
{
    if (keys.empty())
        return view;
    std::vector<int> columns;
    std::vector<bool> descending;
    for (const SortKey& key : keys) {
        ARROW_ASSIGN_OR_RAISE(columns.emplace_back(), view.table()->findColumn(key.column));
        descending.push_back(key.descending);
    }
    ARROW_ASSIGN_OR_RAISE(const TablePtr values, view.toTable(columns, progress));
    ARROW_ASSIGN_OR_RAISE(const RowKeys rowKeys, RowKeys::of(values, descending, progress));
    ARROW_ASSIGN_OR_RAISE(const SortedRows sorted, SortedRows::of(rowKeys, progress));
    ARROW_ASSIGN_OR_RAISE(const BulkArray<Pick> picks, sorted.roomForPicks());
    ARROW_RETURN_NOT_OK(parallelRanges(picks.size(), [&, whole = view.isWhole()](size_t begin, size_t end) {
        for (size_t place = begin; place < end; ++place) {
            const Pick pick = sorted.pick(place);
            picks[place] = whole ? pick : view.pick(values->firstRowOf(pick.source) + pick.row);
        }
        return progress.check();
    }));
    return View(view.table(), picks);
}

} // namespace casement
