#pragma once

#include "core/table/format.h"

namespace casement::ui {

/// A statistic, to `digits` significant digits at most, and grouped in thousands.
QString roundedText(const Value& value, int digits = 7);

/// A value for a label: rounded if it is a number with no format.
QString briefText(const Value& value, const Column& column);

/// The same for a place on an axis, where midnight goes without saying.
QString tickText(const Value& value, const Column& column);

} // namespace casement::ui
