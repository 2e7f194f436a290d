#pragma once

#include "core/database/servertable.h"
#include "core/expr/node.h"
#include "core/expr/syntax.h"

namespace casement::db {

/// A value in a WHERE: a constant, or SQL that gives it.
struct Operand {
    ColumnType type = ColumnType::Int64;
    expr::NodePtr constant;
    /// As in SqlColumn.
    QString value;
    QString guard;
    /// Conditions, to be tested in order. Where one holds, `value` may be wrong or may fail.
    QStringList doubts;
    /// Unless in doubt, its size is 0 or within this power of two of 1.
    int bits = 0;

    bool isText() const { return type == ColumnType::Varchar; }
    expr::Number number() const;
    std::string_view text() const;
    QString isPresent() const { return guard.isEmpty() ? value + " IS NOT NULL" : guard; }
    QString isMissing() const;
};

/// Nothing if SQL cannot give it exactly.
std::optional<Operand> operandOf(const expr::Syntax& syntax, const ServerTable& table);
/// Nothing if it reads a column, or is faulty.
std::optional<Operand> constantOf(const expr::Syntax& syntax);
/// As a double, with NULL for missing.
Operand asReal(Operand number, const Database& database);

} // namespace casement::db
