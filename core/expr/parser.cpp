#include "core/expr/parser.h"

#include "core/base/limits.h"
#include "core/base/names.h"

namespace casement::expr {
namespace {

using Kind = Syntax::Kind;

/// An initializer list would copy the trees.
template <typename... Operands>
std::vector<Syntax> listOf(Operands&&... operands)
{
    std::vector<Syntax> list;
    (list.push_back(std::forward<Operands>(operands)), ...);
    return list;
}

} // namespace

bool Parser::sees(QStringView spelling, size_t ahead) const
{
    const Token& token = peek(ahead);
    return (token.kind == Token::Kind::Word || token.kind == Token::Kind::Symbol) &&
           sameName(token.text, spelling);
}

bool Parser::take(QStringView spelling)
{
    const bool found = sees(spelling);
    m_next += found ? 1 : 0;
    return found;
}

Status Parser::need(QStringView spelling)
{
    return take(spelling) ? Status::OK() : expected(spelling.toString().toUpper());
}

Status Parser::expected(const QString& what) const
{
    const Span span = peek().span;
    if (peek().kind == Token::Kind::Fault)
        return at(span, Status::Invalid(peek().text.toStdString()));
    if (peek().kind == Token::Kind::End)
        return at(span, refuse("Expected %1, but the text ends.", what));
    return at(span, refuse("Expected %1, not %2.", what, excerpt(span.in(m_text))));
}

Status Parser::checkDepth() const
{
    return m_depth < limits::nesting
               ? Status::OK()
               : at(peek().span, refuse("This is nested deeper than the limit of %1.", limits::nesting));
}

Result<Syntax> Parser::finish(Kind kind, qsizetype begin, std::vector<Syntax> operands) const
{
    Syntax syntax{kind, {begin, m_tokens[m_next - 1].span.end}, std::move(operands)};
    for (const Syntax& operand : syntax.operands)
        syntax.height = std::max(syntax.height, operand.height + 1);
    if (syntax.height > limits::chainedOperators)
        return at(syntax.span, refuse("More operators are chained than the limit of %1.",
                                      grouped(limits::chainedOperators)));
    return syntax;
}

Result<Syntax> Parser::list(Kind kind, QStringView word, QStringView symbol, Level level)
{
    const qsizetype begin = peek().span.begin;
    std::vector<Syntax> operands;
    do {
        ARROW_ASSIGN_OR_RAISE(operands.emplace_back(), (this->*level)());
    } while (take(word) || take(symbol));
    if (operands.size() == 1)
        return std::move(operands.front());
    return finish(kind, begin, std::move(operands));
}

Result<Syntax> Parser::leftToRight(std::initializer_list<std::pair<QStringView, Kind>> operators, Level level)
{
    const qsizetype begin = peek().span.begin;
    ARROW_ASSIGN_OR_RAISE(Syntax left, (this->*level)());
    while (true) {
        const auto* found =
            std::ranges::find_if(operators, [&](const auto& each) { return take(each.first); });
        if (found == operators.end())
            return left;
        ARROW_ASSIGN_OR_RAISE(Syntax right, (this->*level)());
        ARROW_ASSIGN_OR_RAISE(left, finish(found->second, begin, listOf(std::move(left), std::move(right))));
    }
}

Result<Syntax> Parser::expression()
{
    return nested([&] { return list(Kind::Or, u"or", u"|", &Parser::conjunction); });
}

Result<Syntax> Parser::conjunction()
{
    return list(Kind::And, u"and", u"&", &Parser::negation);
}

Result<Syntax> Parser::negation()
{
    const qsizetype begin = peek().span.begin;
    if (m_dialect == Dialect::DataStep || (!take(u"not") && !take(u"^")))
        return comparison();
    ARROW_ASSIGN_OR_RAISE(Syntax operand, nested([&] { return negation(); }));
    return finish(Kind::Not, begin, listOf(std::move(operand)));
}

std::optional<Relation> Parser::takeRelation()
{
    struct Spelling {
        QStringView symbol;
        QStringView word;
        Relation relation;
    };
    static constexpr Spelling spellings[] = {
        {u"=", u"eq", {false, true, false}}, {u"^=", u"ne", {true, false, true}},
        {u"<>", u"ne", {true, false, true}}, {u"<", u"lt", {true, false, false}},
        {u"<=", u"le", {true, true, false}}, {u">", u"gt", {false, false, true}},
        {u">=", u"ge", {false, true, true}}};
    const bool negated = sees(u"not") || sees(u"^");
    const size_t ahead = negated ? 1 : 0;
    for (const auto& [symbol, word, relation] : spellings) {
        if (sees(symbol, ahead) || sees(word, ahead)) {
            m_next += ahead + 1;
            return Relation{relation.less != negated, relation.equal != negated, relation.greater != negated,
                            take(u":")};
        }
    }
    return std::nullopt;
}

Result<Syntax> Parser::comparison()
{
    const qsizetype begin = peek().span.begin;
    std::vector<Syntax> operands;
    std::vector<Relation> relations;
    ARROW_ASSIGN_OR_RAISE(operands.emplace_back(), concatenation());
    while (const std::optional<Relation> relation = takeRelation()) {
        relations.push_back(*relation);
        ARROW_ASSIGN_OR_RAISE(operands.emplace_back(), concatenation());
    }
    if (!relations.empty()) {
        ARROW_ASSIGN_OR_RAISE(Syntax chain, finish(Kind::Compare, begin, std::move(operands)));
        chain.relations = std::move(relations);
        return chain;
    }
    const bool is = take(u"is");
    const bool negated = take(u"not") || take(u"^") || sees(u"notin");
    const size_t before = m_next;
    if (is && !take(u"missing") && !take(u"null"))
        return expected("MISSING");
    ARROW_ASSIGN_OR_RAISE(Syntax test, is ? finish(Kind::IsMissing, begin, std::move(operands))
                                          : predicate(std::move(operands.front())));
    if (!negated)
        return test;
    if (m_next == before)
        return expected("IN, BETWEEN, LIKE, CONTAINS");
    return finish(Kind::Not, begin, listOf(std::move(test)));
}

/// The value itself if no predicate follows it.
Result<Syntax> Parser::predicate(Syntax value)
{
    if (take(u"in") || take(u"notin"))
        return membership(std::move(value));
    const Kind kind = take(u"between")                  ? Kind::Between
                      : take(u"like")                   ? Kind::Like
                      : take(u"contains") || take(u"?") ? Kind::Contains
                      : take(u"=*")                     ? Kind::SoundsLike
                                                        : Kind::Constant;
    if (kind == Kind::Constant)
        return value;
    const qsizetype begin = value.span.begin;
    std::vector<Syntax> operands = listOf(std::move(value));
    ARROW_ASSIGN_OR_RAISE(operands.emplace_back(), concatenation());
    if (kind == Kind::Between && !take(u"&"))
        ARROW_RETURN_NOT_OK(need(u"and"));
    if (kind == Kind::Between || (kind == Kind::Like && take(u"escape"))) {
        ARROW_ASSIGN_OR_RAISE(operands.emplace_back(), concatenation());
    }
    return finish(kind, begin, std::move(operands));
}

Result<Syntax> Parser::membership(Syntax value)
{
    const qsizetype begin = value.span.begin;
    const Relation relation{.equal = true, .prefix = take(u":")};
    std::vector<Syntax> operands = listOf(std::move(value));
    ARROW_RETURN_NOT_OK(need(u"("));
    do {
        ARROW_ASSIGN_OR_RAISE(Syntax item, unary());
        if (take(u":")) {
            const qsizetype itemBegin = item.span.begin;
            ARROW_ASSIGN_OR_RAISE(Syntax last, unary());
            ARROW_ASSIGN_OR_RAISE(item,
                                  finish(Kind::Range, itemBegin, listOf(std::move(item), std::move(last))));
        }
        operands.push_back(std::move(item));
        take(u",");
        if (peek().kind == Token::Kind::End)
            return expected(")");
    } while (!take(u")"));
    ARROW_ASSIGN_OR_RAISE(Syntax test, finish(Kind::In, begin, std::move(operands)));
    test.relations = {relation};
    return test;
}

Result<Syntax> Parser::concatenation()
{
    return list(Kind::Concatenate, u"||", u"||", &Parser::sum);
}

Result<Syntax> Parser::sum()
{
    return leftToRight({{u"+", Kind::Add}, {u"-", Kind::Subtract}}, &Parser::product);
}

Result<Syntax> Parser::product()
{
    return leftToRight({{u"*", Kind::Multiply}, {u"/", Kind::Divide}}, &Parser::unary);
}

Result<Syntax> Parser::unary()
{
    const qsizetype begin = peek().span.begin;
    const bool dataStep = m_dialect == Dialect::DataStep;
    std::vector<Syntax> operands;
    Kind kind = Kind::Not;
    if (sees(u"-") || sees(u"+")) {
        kind = sees(u"-") ? Kind::Subtract : Kind::Add;
        operands.push_back({.span = peek().span, .constant = {ColumnType::Int64, Number::ofInteger(0)}});
        skip();
    } else if (!dataStep || (!take(u"not") && !take(u"^"))) {
        ARROW_ASSIGN_OR_RAISE(operands.emplace_back(), primary());
        if (take(u"**"))
            kind = Kind::Power;
        else if (take(u"min") || (dataStep && take(u"><")))
            kind = Kind::Least;
        else if (take(u"max") || (dataStep && take(u"<>")))
            kind = Kind::Greatest;
        else
            return std::move(operands.front());
    }
    ARROW_ASSIGN_OR_RAISE(operands.emplace_back(), nested([&] { return unary(); }));
    return finish(kind, begin, std::move(operands));
}

Result<Syntax> Parser::primary()
{
    const Token& token = peek();
    if (token.kind == Token::Kind::Constant) {
        skip();
        return Syntax{.span = token.span, .constant = token.constant};
    }
    if (token.kind == Token::Kind::Word && sees(u"(", 1))
        return call();
    if (!take(u"("))
        return token.kind == Token::Kind::Symbol || token.kind == Token::Kind::End
                   ? expected(phrase("a value"))
                   : name();
    ARROW_ASSIGN_OR_RAISE(Syntax inner, expression());
    inner.span = {token.span.begin, peek().span.end};
    ARROW_RETURN_NOT_OK(need(u")"));
    return inner;
}

Result<Syntax> Parser::name()
{
    const Token& token = peek();
    if (token.kind != Token::Kind::Word && token.kind != Token::Kind::QuotedName)
        return expected(phrase("a name"));
    skip();
    return Syntax{Kind::Name, token.span, {}, token.text};
}

Result<Syntax> Parser::call()
{
    const Token& function = peek();
    const bool takesFormat = sees(u"input") || sees(u"put");
    m_next += 2;
    std::vector<Syntax> arguments;
    while (!take(u")")) {
        if (!arguments.empty() && !take(u","))
            return expected(phrase(", or )"));
        // An argument may be left out, as in compress(s, , 'kd').
        if (sees(u","))
            arguments.push_back({.span = peek().span});
        else if (takesFormat && arguments.size() == 1)
            arguments.push_back(formatArgument());
        else
            ARROW_RETURN_NOT_OK(expression().Value(&arguments.emplace_back()));
    }
    ARROW_ASSIGN_OR_RAISE(Syntax syntax, finish(Kind::Call, function.span.begin, std::move(arguments)));
    syntax.name = function.text;
    return syntax;
}

/// A bare format such as yymmdd10. becomes a text.
Syntax Parser::formatArgument()
{
    while (take(u"?")) {
    }
    Span span{peek().span.begin, peek().span.begin};
    for (; !sees(u")") && !sees(u",") && peek().kind != Token::Kind::End; skip())
        span.end = peek().span.end;
    return {.span = span, .constant = {ColumnType::Varchar, {}, span.in(m_text).toStdString()}};
}

Result<Syntax> parseExpression(const QString& text, Dialect dialect)
{
    Parser parser(text, dialect);
    ARROW_ASSIGN_OR_RAISE(Syntax syntax, parser.expression());
    parser.take(u";");
    if (parser.peek().kind != Token::Kind::End)
        return parser.expected(phrase("an operator such as = or AND"));
    return syntax;
}

} // namespace casement::expr
