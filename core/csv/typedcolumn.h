#pragma once

#include "core/csv/cells.h"
#include "core/csv/evidence.h"
#include "core/table/arena.h"
#include "core/table/chunk.h"

#include <functional>

namespace casement::csv {

struct TypingRules {
    /// By convention. What the user set is the same in both.
    std::array<Notation, 2> notations;
    std::optional<ColumnType> chosenType;

    bool isOpen(ColumnType type) const
    {
        return isNumeric(type) ? notations[0].decimalMark != notations[1].decimalMark
                               : notations[0].dateOrder != notations[1].dateOrder;
    }
};

/// One column of one block, typed by itself.
struct Piece {
    /// Null if the cells are text or all missing, and have not been stored.
    Chunk chunk;
    Convention convention = PointAndMonthFirst;
    Evidence evidence;

    const Finding& finding() const { return evidence.under[convention]; }
};

/// Converts the cells to the narrowest type that holds them all, by the `preferred` convention if it
/// fits. Under a chosen type, `onMisfit` hears of each row that does not.
Result<Piece> readTyped(const Cells& cells, const TypingRules& rules, Convention preferred, Arena& arena,
                        const std::function<void(size_t row)>& onMisfit = {});

} // namespace casement::csv
