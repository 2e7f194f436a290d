#pragma once

#include "core/expr/number.h"
#include "core/expr/place.h"

namespace casement::expr {

struct Constant {
    ColumnType type = ColumnType::Int64;
    Number number;
    std::string text;
};

struct Token {
    enum class Kind : uint8_t {
        Word,       ///< A name or a keyword.
        QuotedName, ///< 'a b'n
        Constant,
        Symbol, ///< In its usual spelling: ^ for every NOT sign, | for every OR sign.
        Fault,
        End
    };

    Kind kind = Kind::End;
    Span span;
    /// The name, the symbol or the fault's message.
    QString text;
    Constant constant;
};

/// Ends with an End token. Text that cannot be read becomes a Fault, to be reported if a parser gets there.
std::vector<Token> tokenize(const QString& text);

/// A date, time or datetime in any spelling that can be read in only one way.
Result<Constant> temporalConstant(std::string_view text, ColumnType type);

} // namespace casement::expr
