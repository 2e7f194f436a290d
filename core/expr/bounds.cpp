#include "core/expr/bounds.h"

#include "core/expr/compose.h"
#include "core/expr/parser.h"

namespace casement::expr {
namespace {

using Kind = Syntax::Kind;

bool isFixed(const Syntax& syntax)
{
    return syntax.kind != Kind::Name && syntax.kind != Kind::Call && syntax.kind != Kind::Range &&
           std::ranges::all_of(syntax.operands, isFixed);
}

class Finder {
public:
    explicit Finder(QString where) : m_where(std::move(where)) {}

    std::vector<BoundTest> in(const Syntax& syntax) &&
    {
        visit(syntax);
        return std::move(m_tests);
    }

private:
    void visit(const Syntax& syntax)
    {
        const std::span operands(syntax.operands);
        if (std::ranges::any_of(syntax.relations, &Relation::prefix))
            return;
        if (syntax.kind == Kind::And) {
            for (const Syntax& part : operands)
                visit(part);
        } else if (syntax.kind == Kind::In || syntax.kind == Kind::Between) {
            add(operands[0], operands.subspan(1), {.equal = true});
        } else if (syntax.kind == Kind::Compare) {
            for (size_t at = 0; at < syntax.relations.size(); ++at) {
                const Relation relation = syntax.relations[at];
                add(operands[at], operands.subspan(at + 1, 1), relation);
                add(operands[at + 1], operands.subspan(at, 1), relation.reversed());
            }
        }
    }

    /// The column stands in `relation` to a value that is no further out than the limits.
    void add(const Syntax& column, std::span<const Syntax> limits, Relation relation)
    {
        if (column.kind != Kind::Name || !std::ranges::all_of(limits, isFixed))
            return;
        const auto addSide = [&](QString sign) {
            sign += relation.equal ? "=" : "";
            QStringList options;
            for (const Syntax& limit : limits)
                options.append(
                    QString("%1 %2 (%3)").arg(quoteName(column.name), sign, limit.span.in(m_where)));
            m_tests.push_back({column.name, options.join(" or ")});
        };
        if (!relation.greater)
            addSide("<");
        if (!relation.less)
            addSide(">");
    }

    QString m_where;
    std::vector<BoundTest> m_tests;
};

} // namespace

std::vector<BoundTest> boundTests(const QString& where)
{
    const Result<Syntax> syntax = parseExpression(where, Dialect::Where);
    return syntax.ok() ? Finder(where).in(*syntax) : std::vector<BoundTest>();
}

} // namespace casement::expr
