#pragma once

#include "core/database/operand.h"

namespace casement::db {

// SQL that is true just where SAS's test is, and false or NULL elsewhere. It is empty if there is none.

inline const QString always = "1 = 1";
inline const QString never = "1 = 0";

QString allOf(QStringList tests);
QString anyOf(QStringList tests);

/// Missing text is blank, and trailing blanks never matter.
QString trimmedText(const QString& value);

/// Both are text, or both numbers of types that go together.
QString compare(const Operand& a, const Operand& b, expr::Relation relation, const Database& database);
QString isBetween(const Operand& value, const Operand& a, const Operand& b, const Database& database);
QString isAmong(const Operand& value, std::span<const Operand> constants, expr::Relation relation,
                const Database& database);
QString isLike(const Operand& text, const QString& pattern, const QString& escape, const Database& database);

} // namespace casement::db
