#pragma once

#include "core/expr/rowwise.h"

namespace casement::expr {

struct Function {
    using Builder = std::function<Result<NodePtr>(Operands)>;

    const char* name;
    /// A letter for each argument: number, text, spelled (a text, or a number as text), date, moment (a
    /// datetime) or any. Capitals are optional, and * repeats the last.
    std::string_view signature;
    /// Gets the arguments converted as the signature says.
    Builder build;
};

inline Function::Builder givesNumber(ColumnType type, NumberRule rule)
{
    return [type, rule = std::move(rule)](Operands operands) {
        return numberNode(type, std::move(operands), rule);
    };
}

inline Function::Builder givesText(TextRule rule)
{
    return [rule = std::move(rule)](Operands operands) { return textNode(std::move(operands), rule); };
}

std::vector<Function> numberFunctions();
std::vector<Function> textFunctions();
std::vector<Function> dateFunctions();
std::vector<Function> formatFunctions();

/// Fails with the nearest name.
Result<const Function*> findFunction(const QString& name);
QStringList functionNames();

} // namespace casement::expr
