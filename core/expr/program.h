#pragma once

#include "core/expr/scope.h"

namespace casement::expr {

struct Node;

/// Compiled DATA step code that gives whole columns. Safe on any thread.
class Program {
public:
    /// For a computedVarsProgram. Its columns are the variables that it assigns.
    static Result<Program> compile(const QString& text, const Scope& scope);

    /// For an update: one new value for a column, in a type that holds its old values too.
    static Result<Program> compileValue(const QString& text, int column, const Scope& scope);

    const std::vector<Column>& columns() const { return m_columns; }
    Result<std::vector<Chunk>> run(const Batch& batch) const;

private:
    std::vector<Column> m_columns;
    /// Each fills the next slot, which later ones may read.
    std::vector<std::shared_ptr<const Node>> m_steps;
    std::vector<std::shared_ptr<const Node>> m_results;
};

} // namespace casement::expr
