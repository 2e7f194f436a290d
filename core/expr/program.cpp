#include "core/expr/program.h"

#include "core/base/names.h"
#include "core/expr/arithmetic.h"
#include "core/expr/binder.h"
#include "core/expr/conversion.h"
#include "core/expr/parser.h"
#include "core/expr/programparser.h"
#include "core/expr/rowwise.h"
#include "core/table/literal.h"

namespace casement::expr {
namespace {

Result<NodePtr> columnNamed(const QString& name, const Scope& scope)
{
    ARROW_ASSIGN_OR_RAISE(const int column, scope.table.findColumn(name));
    if (scope.table.column(column).type == ColumnType::Varbinary)
        return refuse("%1 is varbinary, which only a WHERE can read.", name);
    return scope.isUntyped(column) ? untypedNode(true) : columnNode(column, scope.table.column(column).type);
}

/// Turns statements into steps with no jumps: an assignment under IF chooses between the new value and the
/// old.
class Compiler {
public:
    struct Variable {
        QString name;
        NodePtr value;
    };

    explicit Compiler(const Scope& scope) : m_scope(scope) {}

    /// `active` tells which rows run the statements. Null is all.
    Status compile(const std::vector<Statement>& statements, const NodePtr& active)
    {
        for (const Statement& statement : statements)
            ARROW_RETURN_NOT_OK(statement.kind == Statement::Kind::Branch ? branch(statement, active)
                                                                          : assign(statement, active));
        return Status::OK();
    }

    Operands steps;
    std::vector<Variable> variables;

private:
    Variable* find(const QString& name)
    {
        const auto found =
            std::ranges::find_if(variables, [&](const Variable& each) { return sameName(each.name, name); });
        return found == variables.end() ? nullptr : &*found;
    }

    Result<NodePtr> bind(const Syntax& syntax)
    {
        return bindSyntax(syntax, Dialect::DataStep, [&](const QString& name) {
            const Variable* variable = find(name);
            return variable ? variable->value : columnNamed(name, m_scope);
        });
    }

    Result<NodePtr> store(const Result<NodePtr>& node)
    {
        if (!node.ok() || (*node)->constant)
            return node;
        steps.push_back(*node);
        return slotNode(steps.size() - 1, (*node)->type);
    }

    Status assign(const Statement& statement, const NodePtr& active)
    {
        const Syntax& target = statement.expressions[0];
        if (m_scope.table.indexOf(target.name) >= 0)
            return at(
                target.span,
                refuse("The table has a column %1 already. Choose a new name, or update it.", target.name));
        ARROW_ASSIGN_OR_RAISE(NodePtr value, bind(statement.expressions[1]));
        Variable* variable = find(target.name);
        if (variable && statement.kind == Statement::Kind::Declare)
            return Status::OK();
        if (!variable)
            variable = &variables.emplace_back(target.name, untypedNode(value->isText()));
        else if (variable->value->untyped)
            variable->value = untypedNode(value->isText());

        const NodePtr& old = variable->value;
        ARROW_RETURN_NOT_OK(at(statement.expressions[1].span,
                               (old->isText() ? asText(value, Dialect::DataStep)
                                              : asNumberLike(value, old->type, Dialect::DataStep))
                                   .Value(&value)));
        return store(active && !(value->untyped && old->untyped) ? choiceNode(active, value, old) : value)
            .Value(&variable->value);
    }

    Status branch(const Statement& statement, const NodePtr& active)
    {
        NodePtr left = active ? active : constantNode({ColumnType::Int64, Number::ofInteger(1)});
        for (size_t index = 0; index < statement.expressions.size(); ++index) {
            ARROW_ASSIGN_OR_RAISE(const NodePtr condition, bind(statement.expressions[index]));
            ARROW_ASSIGN_OR_RAISE(const NodePtr taken,
                                  store(logicNode(Syntax::Kind::And, {left, condition})));
            ARROW_ASSIGN_OR_RAISE(left, store(without(left, taken)));
            ARROW_RETURN_NOT_OK(compile(statement.bodies[index], taken));
        }
        return statement.bodies.size() > statement.expressions.size() ? compile(statement.bodies.back(), left)
                                                                      : Status::OK();
    }

    static Result<NodePtr> without(const NodePtr& rows, const NodePtr& taken)
    {
        ARROW_ASSIGN_OR_RAISE(const NodePtr untaken, logicNode(Syntax::Kind::Not, {taken}));
        return logicNode(Syntax::Kind::And, {rows, untaken});
    }

    const Scope& m_scope;
};

/// Unlike the DATA step's conversion, refuses a text that is not of the type, since it would erase a value.
Result<NodePtr> readStrictly(const NodePtr& text, ColumnType type)
{
    if (text->constant && !isNumeric(type))
        return asNumberLike(text, type, Dialect::Where);
    return kernelNode(type, {text}, [type](std::span<const Vector> values) -> Result<Vector> {
        NumberCollector numbers(values[0].size, isWhole(type));
        for (size_t row = 0; row < values[0].size; ++row) {
            const std::string_view cell = trimBlanks(values[0].text(row));
            const std::optional<Literal> literal = parseAs(type, cell, {});
            if (!literal && !isMissingWord(cell))
                return refuse("\"%1\" does not fit the type %2.", excerpt(toQString(cell)), typeName(type));
            numbers.add(!literal                     ? Number()
                        : type == ColumnType::Double ? Number::ofReal(literal->real)
                                                     : sasNumber(literal->integer, type));
        }
        return numbers.finish();
    });
}

Result<NodePtr> asValueFor(const NodePtr& value, ColumnType type)
{
    if (type == ColumnType::Varchar)
        return asText(value, Dialect::DataStep);
    if (value->isText())
        return readStrictly(value, type);
    return isTimestamp(type) ? asMoment(value, Dialect::DataStep) : value;
}

} // namespace

Result<Program> Program::compile(const QString& text, const Scope& scope)
{
    ARROW_ASSIGN_OR_RAISE(const std::vector<Statement> statements, parseProgram(text));
    Compiler compiler(scope);
    ARROW_RETURN_NOT_OK(compiler.compile(statements, nullptr));
    Program program;
    program.m_steps = std::move(compiler.steps);
    for (const auto& [name, value] : compiler.variables) {
        program.m_columns.push_back(
            {name, value->untyped && !value->isText() ? ColumnType::Double : value->type});
        program.m_results.push_back(value);
    }
    return program;
}

Result<Program> Program::compileValue(const QString& text, int column, const Scope& scope)
{
    ARROW_ASSIGN_OR_RAISE(const Syntax syntax, parseExpression(text, Dialect::DataStep));
    ARROW_ASSIGN_OR_RAISE(NodePtr value, bindSyntax(syntax, Dialect::DataStep, [&](const QString& name) {
                              return columnNamed(name, scope);
                          }));
    Column result = scope.table.column(column);
    ARROW_RETURN_NOT_OK(columnNamed(result.name, scope));
    if (scope.isUntyped(column) && !value->untyped)
        result.type = value->type;
    ARROW_ASSIGN_OR_RAISE(value, asValueFor(value, result.type));
    if (result.type == ColumnType::Int64 && !value->isWhole())
        result.type = ColumnType::Double;
    if (result.type == ColumnType::Date && value->type == ColumnType::DateTime)
        result.type = ColumnType::DateTime;
    Program program;
    program.m_columns = {result};
    program.m_results = {value};
    return program;
}

Result<std::vector<Chunk>> Program::run(const Batch& batch) const
{
    Frame frame{batch};
    for (const NodePtr& step : m_steps) {
        ARROW_ASSIGN_OR_RAISE(Vector values, step->evaluate(frame));
        frame.slots.push_back(std::move(values));
    }
    std::vector<Chunk> chunks;
    for (const Column& column : m_columns) {
        ARROW_ASSIGN_OR_RAISE(const Vector values, m_results[chunks.size()]->evaluate(frame));
        ARROW_RETURN_NOT_OK(
            within(column.name, toChunk(values, column.type, batch.rows).Value(&chunks.emplace_back())));
    }
    return chunks;
}

} // namespace casement::expr
