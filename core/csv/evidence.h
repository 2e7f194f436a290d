#pragma once

#include "core/table/literal.h"

#include <array>

namespace casement::csv {

/// The two ways to read 1,204 and 03/04/2024. A column holds numbers or dates, so one choice serves both.
enum Convention : uint8_t { PointAndMonthFirst, CommaAndDayFirst };

inline Convention other(Convention convention)
{
    return convention == PointAndMonthFirst ? CommaAndDayFirst : PointAndMonthFirst;
}

/// What some cells are under one convention. Merging is commutative and associative, so a column's type
/// does not depend on how it was cut into blocks.
struct Finding {
    /// None while every cell is missing.
    std::optional<ColumnType> type;
    /// Some value is not doubtful.
    bool firm = false;
    bool beyondDouble = false;
    bool twoDigitYear = false;
    uint8_t currency = 0;
    /// Cells that do not fit a type that the user chose.
    int64_t misfits = 0;

    static Finding of(const Literal& literal);
    void merge(const Finding& more);
    bool isText() const { return type == ColumnType::Varchar; }
};

struct Evidence {
    std::array<Finding, 2> under;
    /// Some cell reads differently under the two.
    bool conventionMatters = false;
    /// Some cell is not empty, if only NA.
    bool anyText = false;

    static Evidence ofText();
    void merge(const Evidence& more);
    bool isText() const { return under[0].isText() && under[1].isText(); }
    /// The convention that fits the cells better than the other, if one does.
    std::optional<Convention> verdict() const;
    bool isAmbiguous() const { return conventionMatters && !isText() && !verdict(); }
};

} // namespace casement::csv
