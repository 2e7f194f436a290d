#include "core/expr/binder.h"

#include "core/expr/arithmetic.h"
#include "core/expr/comparison.h"
#include "core/expr/conversion.h"
#include "core/expr/function.h"
#include "core/expr/pattern.h"

namespace casement::expr {
namespace {

using Kind = Syntax::Kind;

class Binder {
public:
    Binder(Dialect dialect, const Resolver& resolve) : m_dialect(dialect), m_resolve(resolve) {}

    Result<NodePtr> bind(const Syntax& syntax) const
    {
        Result<NodePtr> node = build(syntax);
        ARROW_RETURN_NOT_OK(at(syntax.span, node.status()));
        return node;
    }

private:
    Result<NodePtr> build(const Syntax& syntax) const
    {
        switch (syntax.kind) {
        case Kind::Constant: return constantNode(syntax.constant);
        case Kind::Name: return m_resolve(syntax.name);
        case Kind::Call: return call(syntax, syntax.name);
        case Kind::In: return membership(syntax);
        case Kind::IsMissing: return call(syntax, "missing");
        default: break;
        }
        const bool isLogic = syntax.kind == Kind::Not || syntax.kind == Kind::And || syntax.kind == Kind::Or;
        const bool compares = syntax.kind == Kind::Compare || syntax.kind == Kind::Between;
        const bool takesText = syntax.kind == Kind::Concatenate || syntax.kind == Kind::Like ||
                               syntax.kind == Kind::Contains || syntax.kind == Kind::SoundsLike;
        ARROW_ASSIGN_OR_RAISE(Operands operands, bindAll(syntax.operands, isLogic || compares ? "a*"
                                                                          : takesText         ? "t*"
                                                                                              : "n*"));
        if (isLogic)
            return logicNode(syntax.kind, std::move(operands));
        if (compares)
            return comparison(syntax, std::move(operands));
        switch (syntax.kind) {
        case Kind::Concatenate: return findFunction("cat").ValueOrDie()->build(std::move(operands));
        case Kind::Like: return likeNode(std::move(operands));
        case Kind::Contains: return containsNode(std::move(operands));
        case Kind::SoundsLike: return soundsLikeNode(std::move(operands));
        default: return arithmeticNode(syntax.kind, operands[0], operands[1]);
        }
    }

    Result<NodePtr> convert(const NodePtr& node, char letter) const
    {
        switch (letter | 0x20) {
        case 'n': return asNumber(node, m_dialect);
        case 't': return asText(node, m_dialect);
        case 's': return asText(node, Dialect::DataStep);
        case 'd': return asDay(node, m_dialect);
        case 'm': return asMoment(node, m_dialect);
        default: return node;
        }
    }

    Result<Operands> bindAll(std::span<const Syntax> parts, std::string_view signature) const
    {
        signature.remove_suffix(signature.ends_with('*') ? 1 : 0);
        Operands operands;
        for (const Syntax& part : parts) {
            const char letter = signature[std::min(operands.size(), signature.size() - 1)];
            ARROW_ASSIGN_OR_RAISE(const NodePtr node, bind(part));
            ARROW_RETURN_NOT_OK(at(part.span, convert(node, letter).Value(&operands.emplace_back())));
        }
        return operands;
    }

    Result<NodePtr> call(const Syntax& syntax, const QString& name) const
    {
        ARROW_ASSIGN_OR_RAISE(const Function* function, findFunction(name));
        const std::string_view signature = function->signature;
        const size_t fewest = std::ranges::count_if(signature, [](char letter) { return letter >= 'a'; });
        const size_t given = syntax.operands.size();
        if (given < fewest)
            return refuse("%1 needs at least %2.", name,
                          counted(static_cast<qint64>(fewest), "%1 argument", "%1 arguments"));
        if (given > signature.size() && !signature.ends_with('*'))
            return refuse("%1 takes at most %2.", name,
                          counted(std::ssize(signature), "%1 argument", "%1 arguments"));
        ARROW_ASSIGN_OR_RAISE(Operands operands, bindAll(syntax.operands, signature));
        return function->build(std::move(operands));
    }

    /// Makes the operands all text or all numbers. A column, rather than a constant, says which.
    Status unify(Operands& operands, std::span<const Syntax* const> parts) const
    {
        const auto rank = [&](const NodePtr& node) {
            const bool converts = node->isText() && m_dialect == Dialect::DataStep;
            const bool temporal = !node->isText() && !isNumeric(node->type);
            return node->untyped ? 0 : converts ? 1 : temporal ? 4 : node->constant ? 2 : 3;
        };
        const ColumnType type = (*std::ranges::max_element(operands, {}, rank))->type;
        for (size_t index = 0; index < operands.size(); ++index) {
            NodePtr& node = operands[index];
            ARROW_RETURN_NOT_OK(at(
                parts[index]->span,
                (type == ColumnType::Varchar ? asText(node, m_dialect) : asNumberLike(node, type, m_dialect))
                    .Value(&node)));
        }
        return Status::OK();
    }

    Result<NodePtr> comparison(const Syntax& syntax, Operands operands) const
    {
        ARROW_RETURN_NOT_OK(unify(operands, FlatOperands(syntax.operands).parts));
        if (!operands[0]->isText() && std::ranges::any_of(syntax.relations, &Relation::prefix))
            return refuse("The colon compares the starts of texts, and these are numbers.");
        return syntax.kind == Kind::Between ? betweenNode(std::move(operands))
                                            : comparisonNode(std::move(operands), syntax.relations);
    }

    Result<NodePtr> membership(const Syntax& syntax) const
    {
        const auto [parts, ends] = FlatOperands(syntax.operands);
        const size_t singles = parts.size() - ends - 1;
        Operands operands;
        for (const Syntax* part : parts) {
            if (part->kind == Kind::Name && !operands.empty())
                return at(part->span, refuse("IN takes constants. Put text in quotes."));
            ARROW_ASSIGN_OR_RAISE(operands.emplace_back(), bind(*part));
        }
        ARROW_RETURN_NOT_OK(unify(operands, parts));

        std::vector<Vector> constants;
        for (size_t index = 1; index < operands.size(); ++index) {
            const std::optional<Vector>& constant = operands[index]->constant;
            if (!constant || (index > singles && operands[index]->isText()))
                return at(parts[index]->span,
                          refuse("IN takes constants, and ranges of whole numbers such as 1:5."));
            constants.push_back(*constant);
        }
        std::vector<WholeRange> ranges;
        for (size_t index = singles; index < constants.size(); index += 2)
            ranges.emplace_back(constants[index].number(0), constants[index + 1].number(0));
        constants.resize(singles);
        return membershipNode(operands.front(), constants, std::move(ranges), syntax.relations.front());
    }

    Dialect m_dialect;
    const Resolver& m_resolve;
};

} // namespace

Result<NodePtr> bindSyntax(const Syntax& syntax, Dialect dialect, const Resolver& resolve)
{
    return Binder(dialect, resolve).bind(syntax).Map(oncePerDistinctText);
}

} // namespace casement::expr
