#pragma once

#include "core/table/column.h"

namespace casement::db {

/// A column of a database, and how SQL gets at the values that it has here.
struct SqlColumn {
    Column column;
    /// Its type there.
    QString declared;
    /// As it is stored.
    QString raw;
    /// As it is here, but for NULL in place of a missing value.
    QString value;
    /// A condition without which `value` is missing too, or nothing.
    QString guard;
    /// True of a value that has come since, and that a test might take for another. Mostly there can be none.
    QString doubt;
    /// It arrives as digits, which a double must give back.
    bool isDecimal = false;
    /// Whether SQL can test it as a WHERE does.
    bool comparable = true;

    bool readsLike(const SqlColumn& other) const
    {
        return value == other.value && column.type == other.column.type && comparable == other.comparable;
    }
};

/// NULL wherever the guard fails.
inline QString guarded(const QString& sql, const QString& guard)
{
    return guard.isEmpty() ? sql : QString("CASE WHEN %1 THEN %2 END").arg(guard, sql);
}

} // namespace casement::db
