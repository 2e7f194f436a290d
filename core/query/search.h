#pragma once

#include "core/query/view.h"

namespace casement {

struct Cell {
    int64_t row = 0;
    int column = 0;

    auto operator<=>(const Cell&) const = default;
};

enum class Direction { Forwards, Backwards };

/// The next cell after `start`, row by row and around the end, whose shown or plain text holds `text` in any
/// case.
Result<std::optional<Cell>> findCell(const View& view, const QString& text, Cell start, Direction direction,
                                     Progress& progress);

} // namespace casement
