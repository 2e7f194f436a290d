#pragma once

#include "core/csv/rowparser.h"

namespace casement::csv {

/// The first rows of a text, read one way, to judge that way by.
struct Sample {
    std::vector<Row> rows;
    /// The commonest number of fields, leaving out blank lines and comments.
    size_t width = 1;

    /// `knownWidth` helps with stray quotes, and may be 0.
    static Sample of(std::string_view text, const Dialect& dialect, size_t knownWidth);
};

enum class CellKind : uint8_t { Missing, Number, Temporal, Text };

/// What a cell looks like under any convention.
CellKind kindOf(std::string_view cell);

inline bool isValue(CellKind kind)
{
    return kind == CellKind::Number || kind == CellKind::Temporal;
}

inline bool startsLikeComment(const Row& row)
{
    return row.raw.starts_with('#');
}

} // namespace casement::csv
