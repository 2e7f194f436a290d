#pragma once

#include "core/catalog/state.h"
#include "core/query/rows.h"
#include "ui/grid/stretch.h"

namespace casement::ui {

/// A table under a filter and a sort. Working it out takes time, and so is for workers.
struct ShownRows {
    EntryPtr entry;
    QString where;
    std::vector<SortKey> sort;

    /// Those that pass, in the table's order.
    RowsPtr rows;
    QStringList notes;
    /// The same sorted. Of a server's rows, one page is at hand.
    PartialView sorted;
    /// With those that do not pass. -1 until a server has told.
    int64_t total = -1;

    /// With no filter and no sort, at once. A server's rows are then still to come.
    static ShownRows plain(const EntryPtr& entry);
    /// The rows that a grid needs to show those from `top`.
    static Stretch pageAround(int64_t top);

    /// Sets `rows` and `notes`, unless they are set.
    Status filter(Progress& progress);
    /// Works out the rest too, with the page around `top`.
    Result<ShownRows> completed(int64_t top, Progress& progress) const;
};

} // namespace casement::ui
