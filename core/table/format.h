#pragma once

#include "core/base/result.h"
#include "core/table/value.h"

namespace casement {

/// A SAS display format, such as DOLLAR12.2 or MMDDYY10.
struct Format {
    QString name;
    int width = 0;
    /// Or -1 for as many as the value has.
    int decimals = -1;

    /// Empty text is the plain format.
    static Result<Format> parse(const QString& text);
    /// The column's, or the plain format if that is not known.
    static Format of(const Column& column);
    /// The parts of anything that is written like a format, known or not.
    static std::optional<Format> split(const QString& text);

    /// Dates and times count as numbers, as in SAS, but each format suits only some types.
    bool suits(ColumnType type) const;
};

/// Refuses a format that is not known, or that does not suit the column.
Status checkFormat(const QString& format, const Column& column);

/// The signs of the columns' formats, such as "$ and €", if they are of two currencies. Or else empty.
QString clashingCurrencies(const Column& one, const Column& other);

/// As text if they are a short one, else in hex if they are few, else by their size.
QString describeBytes(std::string_view bytes);

enum class Rounding {
    AsFormatted,
    /// Adds the decimals without which different values would look equal.
    Never
};

/// Never pads or cuts to the format's width, except with the zeros of Zw.d. A missing value is empty.
QString formatValue(const Value& value, ColumnType type, const Format& format, Rounding rounding);

/// A value as people are shown it: in its column's format, and never rounded.
QString displayText(const Value& value, const Column& column);

} // namespace casement
