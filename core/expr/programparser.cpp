#include "core/expr/programparser.h"

#include "core/expr/parser.h"

namespace casement::expr {
namespace {

using Statements = std::vector<Statement>;

class ProgramParser {
public:
    explicit ProgramParser(const QString& text) : m_parser(text, Dialect::DataStep) {}

    Result<Statements> all()
    {
        Statements statements;
        while (!atEnd())
            ARROW_RETURN_NOT_OK(statement(statements));
        return statements;
    }

private:
    bool atEnd() const { return m_parser.peek().kind == Token::Kind::End; }
    Status endStatement() { return atEnd() ? Status::OK() : m_parser.need(u";"); }

    /// A keyword is a name like any other when something is assigned to it.
    bool takeKeyword(QStringView word) { return !m_parser.sees(u"=", 1) && m_parser.take(word); }

    Status statement(Statements& into)
    {
        return m_parser.nested([&] {
            if (m_parser.take(u";"))
                return Status::OK();
            if (takeKeyword(u"if"))
                return branch(into);
            if (takeKeyword(u"do"))
                return block(into);
            return takeKeyword(u"length") ? declaration(into) : assignment(into);
        });
    }

    Status assignment(Statements& into)
    {
        Statement& assign = into.emplace_back(Statement::Kind::Assign);
        ARROW_ASSIGN_OR_RAISE(assign.expressions.emplace_back(), m_parser.name());
        if (!m_parser.take(u"="))
            return at(assign.expressions.front().span,
                      refuse("A statement is name = value, IF, DO or LENGTH."));
        ARROW_ASSIGN_OR_RAISE(assign.expressions.emplace_back(), m_parser.expression());
        return endStatement();
    }

    Status branch(Statements& into)
    {
        Statement& branch = into.emplace_back(Statement::Kind::Branch);
        do {
            ARROW_ASSIGN_OR_RAISE(branch.expressions.emplace_back(), m_parser.expression());
            ARROW_RETURN_NOT_OK(m_parser.need(u"then"));
            ARROW_RETURN_NOT_OK(statement(branch.bodies.emplace_back()));
            if (!takeKeyword(u"else"))
                return Status::OK();
        } while (takeKeyword(u"if"));
        return statement(branch.bodies.emplace_back());
    }

    Status block(Statements& into)
    {
        ARROW_RETURN_NOT_OK(m_parser.need(u";"));
        while (!takeKeyword(u"end"))
            ARROW_RETURN_NOT_OK(atEnd() ? m_parser.expected("END") : statement(into));
        return endStatement();
    }

    /// LENGTH a b $ 10 c 8 d varchar(*); Only the types matter, since text is never cut.
    Status declaration(Statements& into)
    {
        while (!atEnd() && !m_parser.sees(u";")) {
            std::vector<Syntax> names;
            do {
                ARROW_ASSIGN_OR_RAISE(names.emplace_back(), m_parser.name());
            } while (!m_parser.sees(u"$") && !m_parser.sees(u"varchar") &&
                     m_parser.peek().kind != Token::Kind::Constant);
            const bool isText = m_parser.take(u"$") || m_parser.take(u"varchar");
            const bool bracketed = m_parser.take(u"(");
            if (!m_parser.sees(u"*") && m_parser.peek().kind != Token::Kind::Constant)
                return m_parser.expected(phrase("a length"));
            m_parser.skip();
            if (bracketed)
                ARROW_RETURN_NOT_OK(m_parser.need(u")"));
            for (const Syntax& name : names)
                into.push_back({Statement::Kind::Declare,
                                {name, {.constant = {isText ? ColumnType::Varchar : ColumnType::Int64}}}});
        }
        return endStatement();
    }

    Parser m_parser;
};

} // namespace

Result<Statements> parseProgram(const QString& text)
{
    return ProgramParser(text).all();
}

} // namespace casement::expr
