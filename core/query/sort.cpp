#include "core/query/sort.h"

#include "core/base/largearray.h"
#include "core/base/parallel.h"
#include "core/query/rowkeys.h"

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
    ARROW_ASSIGN_OR_RAISE(const TablePtr values, view.select(columns).toTable(progress));
    ARROW_ASSIGN_OR_RAISE(const RowKeys rowKeys, RowKeys::of(*values, descending, progress));
    ARROW_ASSIGN_OR_RAISE(const auto order, rowKeys.sorted(progress));

    constexpr int64_t stretch = 1 << 16;
    const int64_t rows = view.rowCount();
    const std::shared_ptr<Pick[]> picks = largeArray<Pick>(rows);
    ARROW_RETURN_NOT_OK(parallelFor((rows + stretch - 1) / stretch, [&](int64_t index) {
        for (int64_t row = index * stretch; row < std::min(rows, (index + 1) * stretch); ++row)
            picks[row] = view.pick(static_cast<int64_t>(order[row].index));
        return progress.check();
    }));
    return View(view.table(), picks, rows);
}

} // namespace casement
