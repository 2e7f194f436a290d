#pragma once

#include "core/base/result.h"
#include "core/table/value.h"

#include <QStringList>

#include <span>

namespace casement::expr {

// Writes WHERE text, so that names and values stay names and values whatever they hold.

QString quoteName(const QString& name);
QString quoteText(const QString& text);
QString quoteValue(const Value& value, ColumnType type);

/// What a person typed for a column of this type. Nothing, a dot or a word such as NA is missing, except as
/// text.
Result<Value> typedValue(const QString& text, ColumnType type);

/// The column has one of the values or, with `negated`, none of them.
QString oneOf(const Column& column, std::span<const Value> values, bool negated = false);

/// From `low` to `high`, either of which may be missing for no bound. Leaves out missing values.
QString inRange(const Column& column, const Value& low, const Value& high, bool includeHigh = true);

/// The conditions that `where` joins with AND, as they are written. Text that does not parse is one.
QStringList splitConditions(const QString& where);
QString joinConditions(const QStringList& conditions);

/// Every word in `text` that could be the name of a column.
QStringList namesIn(const QString& text);

} // namespace casement::expr
