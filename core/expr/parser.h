#pragma once

#include "core/expr/syntax.h"

namespace casement::expr {

/// Reads expressions from a text's tokens.
class Parser {
public:
    Parser(const QString& text, Dialect dialect) : m_text(text), m_dialect(dialect), m_tokens(tokenize(text))
    {
    }

    Result<Syntax> expression();
    Result<Syntax> name();

    const Token& peek(size_t ahead = 0) const
    {
        return m_tokens[std::min(m_next + ahead, m_tokens.size() - 1)];
    }
    void skip() { ++m_next; }
    /// `spelling` is a symbol, or a keyword in any case.
    bool sees(QStringView spelling, size_t ahead = 0) const;
    bool take(QStringView spelling);
    Status need(QStringView spelling);
    Status expected(const QString& what) const;

    /// Calls `parse` one level deeper, or refuses past the limit of nesting.
    template <typename Parse>
    auto nested(Parse parse) -> decltype(parse())
    {
        ARROW_RETURN_NOT_OK(checkDepth());
        ++m_depth;
        auto result = parse();
        --m_depth;
        return result;
    }

private:
    using Level = Result<Syntax> (Parser::*)();

    Status checkDepth() const;
    Result<Syntax> finish(Syntax::Kind kind, qsizetype begin, std::vector<Syntax> operands) const;
    Result<Syntax> list(Syntax::Kind kind, QStringView word, QStringView symbol, Level level);
    Result<Syntax> leftToRight(std::initializer_list<std::pair<QStringView, Syntax::Kind>> operators,
                               Level level);
    Result<Syntax> conjunction();
    Result<Syntax> negation();
    Result<Syntax> comparison();
    std::optional<Relation> takeRelation();
    Result<Syntax> predicate(Syntax value);
    Result<Syntax> membership(Syntax value);
    Result<Syntax> concatenation();
    Result<Syntax> sum();
    Result<Syntax> product();
    Result<Syntax> unary();
    Result<Syntax> primary();
    Result<Syntax> call();
    Syntax formatArgument();

    QString m_text;
    Dialect m_dialect;
    std::vector<Token> m_tokens;
    size_t m_next = 0;
    int m_depth = 0;
};

/// Parses a whole text as one expression.
Result<Syntax> parseExpression(const QString& text, Dialect dialect);

} // namespace casement::expr
