#include "core/query/groups.h"

#include "core/base/largearray.h"
#include "core/table/textorder.h"

namespace casement {

Result<Groups> Groups::of(TablePtr table, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(RowKeys numbers, RowKeys::of(*table, {}, progress));
    ARROW_RETURN_NOT_OK(numbers.closeGaps(progress));
    const size_t count = table->rowCount() > 0 || table->columnCount() == 0 ? numbers.greatest() + 1 : 0;
    Groups groups{std::move(table), std::move(numbers), std::vector<int64_t>(count),
                  std::vector<int64_t>(count)};
    for (int64_t row = 0, rows = groups.table->rowCount(); row < rows; ++row) {
        if (const size_t group = groups.groupOf(row); groups.sizes[group]++ == 0)
            groups.firstRows[group] = row;
    }
    return groups;
}

Result<Groups> Groups::of(const View& view, std::span<const int> columns, Progress& progress)
{
    ARROW_ASSIGN_OR_RAISE(TablePtr table, view.select(columns).toTable(progress));
    return of(std::move(table), progress);
}

Value Groups::value(size_t group, int column) const
{
    Value value = table->value(firstRows[group], column);
    const auto* text = std::get_if<std::string>(&value);
    return text && trimEnd(*text).empty() ? Value() : value;
}

View Groups::distinctRows() const
{
    const View all(table);
    const std::shared_ptr<Pick[]> picks = largeArray<Pick>(count());
    std::ranges::transform(firstRows, picks.get(), [&](int64_t row) { return all.pick(row); });
    return {table, picks, std::ssize(sizes)};
}

} // namespace casement
