#include "core/database/pushdown.h"

#include "core/base/names.h"
#include "core/database/comparison.h"
#include "core/expr/conversion.h"
#include "core/expr/parser.h"

namespace casement::db {
namespace {

using expr::Syntax;
using Kind = Syntax::Kind;

/// Text beside a date or a time is one too, and integers beside doubles become doubles.
void unify(std::vector<Operand>& operands, const Database& database)
{
    const auto isTemporal = [](const Operand& operand) {
        return !operand.isText() && !isNumeric(operand.type);
    };
    const auto reads = [&](ColumnType type) {
        return std::ranges::any_of(
            operands, [&](const Operand& operand) { return !operand.constant && operand.type == type; });
    };
    const auto temporal = std::ranges::find_if(operands, isTemporal);
    const std::optional<ColumnType> like =
        temporal == operands.end() ? std::nullopt : std::optional(temporal->type);
    const bool mixed = reads(ColumnType::Int64) && reads(ColumnType::Double);
    for (Operand& operand : operands) {
        if (like && operand.constant && operand.isText()) {
            operand.constant =
                expr::asNumberLike(operand.constant, *like, expr::Dialect::Where).ValueOr(operand.constant);
            operand.type = operand.constant->type;
        } else if (mixed && !operand.constant && operand.type == ColumnType::Int64) {
            operand = asReal(operand, database);
        }
    }
}

class Translator {
public:
    explicit Translator(const ServerTable& table) : m_table(table), m_database(*table.database) {}

    Pushed translate(const Syntax& syntax) &&
    {
        const QString sql = condition(syntax, false);
        return {sql == always ? QString() : sql, m_complete,
                m_doubts.isEmpty() ? QString() : anyOf(m_doubts)};
    }

private:
    /// NOT is carried down to the tests. Above them NULL can then stand for false, and true for unknown.
    QString condition(const Syntax& syntax, bool negated)
    {
        if (syntax.kind == Kind::Not)
            return condition(syntax.operands.front(), !negated);
        if (syntax.kind == Kind::And || syntax.kind == Kind::Or) {
            QStringList parts;
            for (const Syntax& part : syntax.operands)
                parts.append(condition(part, negated));
            return (syntax.kind == Kind::And) != negated ? allOf(parts) : anyOf(parts);
        }
        QStringList doubts;
        const QString sql = test(syntax, doubts);
        if (sql.isEmpty()) {
            m_complete = false;
            return always;
        }
        if (sql == always || sql == never)
            return (sql == always) != negated ? always : never;
        if (doubts.isEmpty() && !negated)
            return sql;
        doubts.removeDuplicates();
        QString cases;
        for (const QString& doubt : std::as_const(doubts))
            cases += fill("WHEN %1 THEN 1 ", doubt);
        if (!doubts.isEmpty())
            m_doubts.append(fill("CASE %1ELSE 0 END = 1", cases));
        return fill("CASE %1WHEN %2 THEN %3 ELSE %4 END = 1", cases, sql, negated ? 0 : 1, negated ? 1 : 0);
    }

    QString test(const Syntax& syntax, QStringList& doubts) const
    {
        if (const std::optional<Operand> fixed = constantOf(syntax))
            return (fixed->isText() ? fixed->text().find_first_not_of(' ') != std::string_view::npos
                                    : fixed->number().isTrue())
                       ? always
                       : never;
        const bool asksMissing = syntax.kind == Kind::IsMissing ||
                                 (syntax.kind == Kind::Call && sameName(syntax.name, u"missing"));
        const bool isTest =
            asksMissing ||
            QList{Kind::Compare, Kind::Between, Kind::In, Kind::Like, Kind::Contains}.contains(syntax.kind);
        const auto [parts, ends] =
            expr::FlatOperands(isTest ? std::span(syntax.operands) : std::span(&syntax, 1));
        std::vector<Operand> operands;
        for (const Syntax* part : parts) {
            const std::optional<Operand> operand = operandOf(*part, m_table);
            if (!operand)
                return {};
            operands.push_back(*operand);
        }
        if (operands.empty())
            return {};
        unify(operands, m_database);
        for (const Operand& operand : operands)
            doubts += operand.doubts;
        const Operand& first = operands.front();
        if (asksMissing)
            return first.isText() ? trimmedText(first.value) + " = ''" : first.isMissing();
        return isTest ? relate(syntax, operands, ends) : isTrue(first);
    }

    QString isTrue(const Operand& value) const
    {
        if (value.isText())
            return trimmedText(value.value) + " <> ''";
        const Operand zero{ColumnType::Int64, expr::constantNode({.number = expr::Number::ofInteger(0)})};
        return allOf({value.isPresent(), compare(value, zero, {.less = true, .greater = true}, m_database)});
    }

    QString relate(const Syntax& syntax, std::span<const Operand> operands, size_t ends) const
    {
        const Operand& first = operands.front();
        QStringList tests;
        switch (syntax.kind) {
        case Kind::Compare:
            for (size_t link = 0; link < syntax.relations.size(); ++link)
                tests.append(compare(operands[link], operands[link + 1], syntax.relations[link], m_database));
            return allOf(tests);
        case Kind::Between: return isBetween(first, operands[1], operands[2], m_database);
        case Kind::In:
            tests.append(isAmong(first, operands.subspan(1, operands.size() - ends - 1),
                                 syntax.relations.front(), m_database));
            for (size_t end = operands.size() - ends; end < operands.size(); end += 2)
                tests.append(
                    allOf({isWhole(first), isBetween(first, operands[end], operands[end + 1], m_database)}));
            return anyOf(tests);
        default: return matches(syntax.kind, operands);
        }
    }

    static QString isWhole(const Operand& number)
    {
        if (number.type == ColumnType::Double)
            return allOf({number.isPresent(), fill("%1 = floor(%1)", number.value)});
        return expr::isWhole(number.type) ? number.isPresent() : QString();
    }

    QString matches(Kind kind, std::span<const Operand> operands) const
    {
        const Operand& text = operands.front();
        const auto isFixedText = [](const Operand& operand) { return operand.constant && operand.isText(); };
        if (text.constant || !text.isText() || !std::ranges::all_of(operands.subspan(1), isFixedText))
            return {};
        const std::string_view wanted = operands[1].text();
        if (kind == Kind::Like)
            return isLike(text, toQString(wanted),
                          operands.size() > 2 ? toQString(operands[2].text()) : QString(), m_database);
        return m_database.contains(
            text.value, m_database.literal(std::string(wanted.empty() ? " " : wanted), ColumnType::Varchar));
    }

    const ServerTable& m_table;
    const Database& m_database;
    bool m_complete = true;
    QStringList m_doubts;
};

} // namespace

Pushed pushDown(const QString& where, const ServerTable& table)
{
    // A statement holds it twice at most, and Trino takes a million characters.
    constexpr qsizetype longest = 400'000;
    if (where.trimmed().isEmpty())
        return {};
    const Result<Syntax> syntax = expr::parseExpression(where, expr::Dialect::Where);
    const Pushed pushed = syntax.ok() ? Translator(table).translate(*syntax) : Pushed{.complete = false};
    return pushed.sql.size() <= longest ? pushed : Pushed{.complete = false};
}

Result<std::optional<ServerTable>> filterOnServer(const ServerTable& table, const QString& where,
                                                  Progress& progress)
{
    ARROW_RETURN_NOT_OK(table.checkWhere(where));
    const Pushed pushed = pushDown(where, table);
    const ServerTable passing = table.where(pushed.sql);
    QStringList doubted;
    if (pushed.complete && !pushed.doubt.isEmpty()) {
        ARROW_RETURN_NOT_OK(table.read(progress, [&](Connection& connection) {
            return connection.askTexts(fill("SELECT 1 %1 LIMIT 1", passing.where(pushed.doubt).from()))
                .Value(&doubted);
        }));
    }
    return pushed.complete && doubted.isEmpty() ? std::optional(passing) : std::nullopt;
}

} // namespace casement::db
