#include "core/base/names.h"
#include "core/expr/conversion.h"
#include "core/expr/function.h"
#include "core/table/format.h"
#include "core/table/literal.h"

#include <QRegularExpression>

namespace casement::expr {
namespace {

QString formatText(const Operands& operands)
{
    const std::optional<Vector>& written = operands[1]->constant;
    return written ? toQString(written->text(0)) : QString();
}

Result<NodePtr> cutText(const NodePtr& text, int width, bool upperCase)
{
    return textNode({text}, [=](const Row& row, std::string& out) {
        const QString whole = upperCase ? toQString(row.text(0)).toUpper() : toQString(row.text(0));
        out += (width > 0 ? whole.left(width) : whole).toStdString();
    });
}

Result<NodePtr> put(const Operands& operands)
{
    ARROW_ASSIGN_OR_RAISE(const Format format, Format::parse(formatText(operands)));
    NodePtr value = operands[0];
    if (format.name.startsWith(u'$')) {
        ARROW_ASSIGN_OR_RAISE(value, asText(value, Dialect::Where));
        return cutText(value, format.width, format.name == "$UPCASE");
    }
    ARROW_ASSIGN_OR_RAISE(value, asNumber(value, Dialect::Where));
    const bool wantsMoment = format.name == "DATETIME" || format.name == "E8601DT" || format.name == "TOD";
    const ColumnType type = format.suits(ColumnType::Double)                       ? ColumnType::Double
                            : !isNumeric(value->type) && format.suits(value->type) ? value->type
                            : wantsMoment || format.suits(ColumnType::Time)        ? ColumnType::DateTime
                                                                                   : ColumnType::Date;
    return textNode({value}, [=](const Row& row, std::string& out) {
        const Number number = row.number(0);
        const ColumnType actual = type == ColumnType::Double && number.exact ? ColumnType::Int64 : type;
        if (number.missing)
            out += spellMissing(number.missing);
        else
            out += formatValue(storedValue(number, actual).value_or(Value()), actual, format,
                               Rounding::AsFormatted)
                       .toStdString();
    });
}

struct Informat {
    ColumnType type = ColumnType::Double;
    DateOrder order = DateOrder::MonthFirst;
    char decimalMark = '.';
    /// Takes the day first where the month cannot be.
    bool eitherOrder = false;
    bool percent = false;
};

/// 12.5% as 12.5e-2, and 01312024 as 01/31/2024, for the informats that know them.
QString spelledOut(QString text, const Informat& informat)
{
    if (informat.percent)
        return text.remove(u' ').remove(u',').replace(u'%', "e-2");
    static const QRegularExpression digits(R"(^\d{6}(\d\d)?$)");
    if (informat.type != ColumnType::Date || !text.contains(digits))
        return text;
    const qsizetype first = informat.order == DateOrder::YearFirst ? text.size() - 4 : 2;
    return text.left(first) + u'/' + text.mid(first, 2) + u'/' + text.mid(first + 2);
}

Result<NodePtr> input(const Operands& operands)
{
    using enum ColumnType;
    static const QMap<QString, Informat> informats{{"", {}},
                                                   {"F", {}},
                                                   {"BEST", {}},
                                                   {"COMMA", {}},
                                                   {"DOLLAR", {}},
                                                   {"COMMAX", {.decimalMark = ','}},
                                                   {"PERCENT", {.percent = true}},
                                                   {"DATE", {Date}},
                                                   {"ANYDTDTE", {.type = Date, .eitherOrder = true}},
                                                   {"MMDDYY", {Date}},
                                                   {"DDMMYY", {Date, DateOrder::DayFirst}},
                                                   {"YYMMDD", {Date, DateOrder::YearFirst}},
                                                   {"E8601DA", {Date, DateOrder::YearFirst}},
                                                   {"TIME", {Time}},
                                                   {"ANYDTTME", {Time}},
                                                   {"DATETIME", {DateTime}},
                                                   {"ANYDTDTM", {.type = DateTime, .eitherOrder = true}},
                                                   {"E8601DT", {DateTime}},
                                                   {"$", {Varchar}},
                                                   {"$CHAR", {Varchar}},
                                                   {"$UPCASE", {Varchar}}};
    const std::optional<Format> format = Format::split(formatText(operands));
    if (!format || !informats.contains(format->name))
        return refuse("Unknown informat %1.%2", excerpt(formatText(operands)),
                      suggestion(format ? format->name : "", informats.keys()));
    const Informat informat = informats[format->name];
    ARROW_ASSIGN_OR_RAISE(const NodePtr text, cutText(operands[0], format->width, format->name == "$UPCASE"));
    if (informat.type == Varchar)
        return text;
    return numberNode(informat.type, {text}, [informat, decimals = format->decimals](const Row& row) {
        const std::string cell = spelledOut(toQString(row.text(0)).trimmed(), informat).toStdString();
        std::optional<Literal> literal = parseAs(informat.type, cell, {informat.decimalMark, informat.order});
        if (!literal && informat.eitherOrder)
            literal = parseAs(informat.type, cell, {.dateOrder = DateOrder::DayFirst});
        if (!literal || informat.type != Double)
            return literal ? sasNumber(literal->integer, informat.type) : Number();
        // Under 8.2, digits with no decimal mark have two decimals.
        const bool implied = decimals > 0 && cell.find(informat.decimalMark) == cell.npos;
        return Number::ofReal(implied ? literal->real / std::pow(10, decimals) : literal->real);
    });
}

} // namespace

std::vector<Function> formatFunctions()
{
    return {{"put", "at", put}, {"input", "tt", input}};
}

} // namespace casement::expr
