#pragma once

#include <QStringList>

namespace casement {

/// Names of caslibs, tables, columns and options ignore case.
inline bool sameName(QStringView a, QStringView b)
{
    return a.compare(b, Qt::CaseInsensitive) == 0;
}

/// What to look a name up by.
inline QString nameKey(const QString& name)
{
    return name.toCaseFolded();
}

/// " Did you mean x?" for the candidate nearest to `name`, or nothing if none is near.
QString suggestion(const QString& name, const QStringList& candidates);

/// Turns empty names into VarN, by position, and gives repeats the first free ending of _2, _3...
QStringList uniqueNames(QStringList names);

/// 32 hex digits that no other name has.
QString newId();

} // namespace casement
