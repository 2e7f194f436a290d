#include "ui/viewer/shownrows.h"

#include "core/base/parallel.h"
#include "core/database/serverrows.h"

namespace casement::ui {
namespace {

Result<db::QueriedRows> rowsOnServer(const TableEntry& entry, const QString& where, Progress& progress)
{
    return db::openQuery(*entry.onServer, {.where = where}, std::nullopt, progress);
}

} // namespace

ShownRows ShownRows::plain(const EntryPtr& entry)
{
    const View all(entry->table);
    if (!entry->onServer)
        return {.entry = entry, .rows = rowsIn(all), .sorted = {all}, .total = all.rowCount()};
    // With no WHERE, nothing is asked of the server yet.
    Progress unwatched;
    return {.entry = entry, .rows = rowsOnServer(*entry, {}, unwatched)->rows, .sorted = {all}};
}

Stretch ShownRows::pageAround(int64_t top)
{
    constexpr int64_t rowsEachWay = 1000;
    return {std::max<int64_t>(0, top - rowsEachWay), top + rowsEachWay};
}

Status ShownRows::filter(Progress& progress)
{
    if (rows)
        return Status::OK();
    if (entry->onServer) {
        ARROW_ASSIGN_OR_RAISE(const db::QueriedRows passing, rowsOnServer(*entry, where, progress));
        rows = passing.rows;
        notes = passing.notes;
    } else {
        ARROW_ASSIGN_OR_RAISE(const Filtered passing, filterRows(entry->table, where, progress));
        rows = rowsIn(passing.view);
        notes = passing.notes;
    }
    return Status::OK();
}

Result<ShownRows> ShownRows::completed(int64_t top, Progress& progress) const
{
    ShownRows shown = *this;
    ARROW_RETURN_NOT_OK(shown.filter(progress));
    const View* const here = shown.rows->inMemory();
    const Stretch wanted = here ? Stretch() : pageAround(top);
    View page;
    int64_t count = 0;
    const std::array<std::function<Status()>, 3> questions{
        [&] {
            return shown.rows->page(sort, wanted.first, wanted.end - wanted.first, progress).Value(&page);
        },
        [&] { return shown.rows->count(progress).Value(&count); },
        [&] {
            return total >= 0 || where.isEmpty() ? Status::OK()
                                                 : plain(entry).rows->count(progress).Value(&shown.total);
        }};
    ARROW_RETURN_NOT_OK(
        parallelFor(questions.size(), [&](size_t index) { return questions[index](); }, here ? 1 : 3));
    if (where.isEmpty())
        shown.total = count;
    ARROW_ASSIGN_OR_RAISE(shown.sorted,
                          here ? PartialView{page}
                               : PartialView::of(page, std::min(wanted.first, count), count, progress));
    return shown;
}

} // namespace casement::ui
