#pragma once

#include "core/formats/typedfile.h"

namespace casement {

// What the display formats of SAS, Stata and SPSS say about a numeric column, and how ours are written there.
enum class Package { Sas, Stata, Spss };

struct Looks {
    Meaning meaning;
    /// In SAS's notation, or empty.
    QString format;
};

Looks looksOf(const QString& format, Package package);

/// How a date or time of this type is stored there, and the format that says so or shows a number.
Looks storedLooks(const Column& column, Package package);

/// The name by which a catalog knows a format: SEX for SEX8.
QString formatName(const QString& format);

} // namespace casement
