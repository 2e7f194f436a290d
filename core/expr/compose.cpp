#include "core/expr/compose.h"

#include "core/base/names.h"
#include "core/expr/parser.h"
#include "core/table/calendar.h"
#include "core/table/literal.h"

#include <QRegularExpression>

namespace casement::expr {

QString quoteName(const QString& name)
{
    static const QRegularExpression plain(R"(\A[A-Za-z_][A-Za-z0-9_]*\z)");
    return name.contains(plain) && !sameName(name, u"not") ? name : quoteText(name) + u'n';
}

QString quoteText(const QString& text)
{
    return u'\'' + QString(text).replace(u'\'', "''") + u'\'';
}

QString quoteValue(const Value& value, ColumnType type)
{
    const QString spelled = toQString(spellBare(value, type));
    if (holdsBytes(type))
        return quoteText(spelled) + (type == ColumnType::Varbinary ? "x" : "");
    if (isMissing(value))
        return ".";
    return isNumeric(type) ? spelled : quoteText(spelled);
}

Result<Value> typedValue(const QString& text, ColumnType type)
{
    if (holdsBytes(type))
        return textValue(text);
    const std::string written = text.trimmed().toStdString();
    if (written.empty() || isMissingWord(written))
        return Value();
    std::optional<Literal> literal = parseAs(type, written, {});
    if (!literal && isNumeric(type))
        literal = parseNumber(written, {});
    if (literal && (isNumeric(type) || !literal->dependsOnNotation))
        return valueOf(*literal);
    return isNumeric(type) ? refuse("\"%1\" is not a number. Write it like 1204.5.", excerpt(text))
                           : temporalConstant(written, type).status();
}

QString oneOf(const Column& column, std::span<const Value> values, bool negated)
{
    const QString name = quoteName(column.name);
    QStringList listed;
    for (const Value& value : values) {
        if (!isMissing(value))
            listed.append(quoteValue(value, column.type));
    }
    QStringList tests;
    if (listed.size() == 1)
        tests.append(name + (negated ? " ne " : " = ") + listed.front());
    else if (listed.size() > 1)
        tests.append(name + (negated ? " not in (" : " in (") + listed.join(", ") + u')');
    if (std::cmp_less(listed.size(), values.size()))
        tests.append(name + (negated ? " is not missing" : " is missing"));
    if (tests.isEmpty())
        return negated ? "1" : "0";
    return tests.join(negated ? " and " : " or ");
}

QString inRange(const Column& column, const Value& low, const Value& high, bool includeHigh)
{
    const QString name = quoteName(column.name);
    if (isMissing(high))
        return isMissing(low) ? name + " is not missing" : name + " >= " + quoteValue(low, column.type);
    // .Z is the greatest missing value.
    const QString floor = !isMissing(low)           ? quoteValue(low, column.type) + " <= "
                          : holdsBytes(column.type) ? "'' < "
                                                    : ".Z < ";
    return floor + name + (includeHigh ? " <= " : " < ") + quoteValue(high, column.type);
}

QStringList splitConditions(const QString& where)
{
    const Result<Syntax> syntax = parseExpression(where, Dialect::Where);
    if (!syntax.ok())
        return where.trimmed().isEmpty() ? QStringList() : QStringList{where};
    QStringList conditions;
    for (const Syntax& part :
         syntax->kind == Syntax::Kind::And ? std::span(syntax->operands) : std::span(&*syntax, 1))
        conditions.append(part.span.in(where));
    return conditions;
}

QString joinConditions(const QStringList& conditions)
{
    QStringList parts = conditions;
    parts.removeAll(QString());
    for (QString& part : parts) {
        const Result<Syntax> syntax = parseExpression(part, Dialect::Where);
        const bool loose = syntax.ok() && syntax->kind == Syntax::Kind::Or &&
                           syntax->span.begin == syntax->operands.front().span.begin;
        if (loose && parts.size() > 1)
            part = u'(' + part + u')';
    }
    return parts.join(" and ");
}

QStringList namesIn(const QString& text)
{
    QStringList names;
    for (const Token& token : tokenize(text)) {
        if (token.kind == Token::Kind::Word || token.kind == Token::Kind::QuotedName)
            names.append(token.text);
    }
    return names;
}

} // namespace casement::expr
