#include "core/database/comparison.h"

#include "core/table/calendar.h"
#include "core/table/textorder.h"

#include <numeric>

namespace casement::db {
namespace {

using expr::Number;
using expr::Relation;
using enum ColumnType;

/// In halves, as servers limit the depth of an expression.
QString joined(std::span<const QString> tests, const char* word)
{
    const size_t half = tests.size() / 2;
    return half == 0
               ? tests.front()
               : fill("(%1 %2 %3)", joined(tests.first(half), word), word, joined(tests.subspan(half), word));
}

QString combined(QStringList tests, const char* word, const QString& neutral, const QString& deciding)
{
    tests.removeAll(neutral);
    return tests.contains(QString())  ? QString()
           : tests.contains(deciding) ? deciding
           : tests.isEmpty()          ? neutral
                                      : joined(tests, word);
}

QString signOf(Relation relation)
{
    return QString(relation.less ? "<" : "") + (relation.greater ? ">" : "") + (relation.equal ? "=" : "");
}

QString textOf(const Operand& text, const Database& database)
{
    return text.constant ? database.literal(std::string(trimEnd(text.text())), Varchar)
                         : trimmedText(text.value);
}

/// Only as much as the shorter one has is compared, and of a missing one a blank.
QString startsAlike(const Operand& a, const Operand& constant, const Database& database)
{
    const QString wanted = toQString(constant.text());
    if (wanted.isEmpty())
        return {};
    const QString literal = database.literal(wanted.toStdString(), Varchar);
    return fill("substr(coalesce(nullif(%1, ''), ' '), 1, length(%2)) = substr(%2, 1, "
                "length(coalesce(nullif(%1, ''), ' ')))",
                a.value, literal);
}

QString compareText(const Operand& a, const Operand& b, Relation relation, const Database& database)
{
    const bool ordered = relation.less != relation.greater;
    if (relation.prefix) {
        const QString alike = ordered || !b.constant ? QString() : startsAlike(a, b, database);
        return alike.isEmpty() || relation.equal ? alike : fill("NOT (%1)", alike);
    }
    const QString left = textOf(a, database);
    const QString right = textOf(b, database);
    // With a blank for each byte of the other, both are padded to one length.
    const auto padded = [&](const QString& text, const QString& other) {
        return ordered ? database.bytes(fill("%1 || %2", text,
                                             database.blanks(fill("length(%1)", database.bytes(other)))))
                       : text;
    };
    return fill("%1 %2 %3", padded(left, right), signOf(relation), padded(right, left));
}

/// The values of a column of integers, dates or times that are not less than a number, and that are greater.
struct Bounds {
    std::optional<int64_t> notLess;
    std::optional<int64_t> greater;
    int64_t greatest = INT64_MAX;

    Bounds(ColumnType type, const Number& number)
    {
        const int64_t least = type == Int64 ? INT64_MIN : CalendarRange::of(type).least;
        greatest = type == Int64 ? INT64_MAX : CalendarRange::of(type).greatest;
        // Bisection asks the language itself, and so rounds as it does.
        const auto firstAbove = [&](int order) -> std::optional<int64_t> {
            const auto isAbove = [&](int64_t stored) {
                return compareNumbers(expr::sasNumber(stored, type), number) > order;
            };
            int64_t high = greatest;
            for (int64_t low = least; low < high;) {
                if (const int64_t middle = std::midpoint(low, high); isAbove(middle))
                    high = middle;
                else
                    low = middle + 1;
            }
            return isAbove(high) ? std::optional(high) : std::nullopt;
        };
        notLess = firstAbove(-1);
        greater = firstAbove(0);
    }

    /// The one value that equals the number, if just one does.
    std::optional<int64_t> only() const
    {
        return notLess && (greater ? *notLess < *greater && *greater - 1 == *notLess : *notLess == greatest)
                   ? notLess
                   : std::nullopt;
    }
};

/// The literal that just those values equal which equal the number, or nothing.
QString equalLiteral(ColumnType type, const Number& number, const Database& database)
{
    if (number.missing)
        return {};
    if (type == Double)
        return number.exact && !fitsDouble(number.integer) ? QString()
                                                           : database.literal(number.real, Double);
    const std::optional<int64_t> only = Bounds(type, number).only();
    return only ? database.literal(*only, type) : QString();
}

/// Of the values that are not missing.
QString presentAgainst(const Operand& a, const Number& number, Relation relation, const Database& database)
{
    if (number.missing)
        return relation.greater ? a.isPresent() : never;
    const QString guard = a.guard.isEmpty() ? always : a.guard;
    if (const QString literal = equalLiteral(a.type, number, database); !literal.isEmpty())
        return allOf({fill("%1 %2 %3", a.value, signOf(relation), literal), guard});
    if (a.type == Double)
        return {};
    const Bounds bounds(a.type, number);
    const auto below = [&](std::optional<int64_t> bound) {
        return bound ? fill("%1 < %2", a.value, database.literal(*bound, a.type)) : a.isPresent();
    };
    const auto from = [&](std::optional<int64_t> bound) {
        return bound ? fill("%1 >= %2", a.value, database.literal(*bound, a.type)) : never;
    };
    return allOf({anyOf({relation.less ? below(bounds.notLess) : never,
                         relation.equal ? allOf({from(bounds.notLess), below(bounds.greater)}) : never,
                         relation.greater ? from(bounds.greater) : never}),
                  guard});
}

} // namespace

QString allOf(QStringList tests)
{
    return combined(std::move(tests), "AND", always, never);
}

QString anyOf(QStringList tests)
{
    return combined(std::move(tests), "OR", never, always);
}

QString trimmedText(const QString& value)
{
    return fill("rtrim(coalesce(%1, ''), ' ')", value);
}

QString compare(const Operand& a, const Operand& b, Relation relation, const Database& database)
{
    if (a.constant && !b.constant)
        return compare(b, a, relation.reversed(), database);
    if (a.constant || a.isText() != b.isText())
        return {};
    if (a.isText())
        return compareText(a, b, relation, database);
    if (b.constant)
        return anyOf({presentAgainst(a, b.number(), relation, database),
                      relation.holds(compareNumbers({}, b.number())) ? a.isMissing() : never});
    if (a.type != b.type)
        return {};
    return anyOf({allOf({fill("%1 %2 %3", a.value, signOf(relation), b.value), a.isPresent(), b.isPresent()}),
                  relation.less ? allOf({a.isMissing(), b.isPresent()}) : never,
                  relation.equal ? allOf({a.isMissing(), b.isMissing()}) : never,
                  relation.greater ? allOf({a.isPresent(), b.isMissing()}) : never});
}

QString isBetween(const Operand& value, const Operand& a, const Operand& b, const Database& database)
{
    const auto upwards = [&](const Operand& low, const Operand& high) {
        return allOf({compare(value, low, {.equal = true, .greater = true}, database),
                      compare(value, high, {.less = true, .equal = true}, database)});
    };
    // The ends may come in either order.
    if (!a.constant || !b.constant || a.isText() != b.isText())
        return anyOf({upwards(a, b), upwards(b, a)});
    return (a.isText() ? compareTexts(a.text(), b.text()) : compareNumbers(a.number(), b.number())) <= 0
               ? upwards(a, b)
               : upwards(b, a);
}

QString isAmong(const Operand& value, std::span<const Operand> constants, Relation relation,
                const Database& database)
{
    QStringList listed;
    QStringList tests;
    for (const Operand& constant : constants) {
        if (!constant.constant || value.constant || constant.isText() != value.isText())
            return {};
        const QString literal = relation.prefix  ? QString()
                                : value.isText() ? textOf(constant, database)
                                                 : equalLiteral(value.type, constant.number(), database);
        if (literal.isEmpty())
            tests.append(compare(value, constant, relation, database));
        else
            listed.append(literal);
    }
    if (!listed.isEmpty())
        tests.append(
            fill("%1 IN (%2)", value.isText() ? trimmedText(value.value) : value.value, listed.join(", ")));
    return anyOf(tests);
}

QString isLike(const Operand& text, const QString& pattern, const QString& escape, const Database& database)
{
    QString standard;
    for (qsizetype at = 0; at < pattern.size(); ++at) {
        const bool escaped = !escape.isEmpty() && at + escape.size() < pattern.size() &&
                             pattern.mid(at, escape.size()) == escape;
        at += escaped ? escape.size() : 0;
        if (pattern[at] == u'!' || (escaped && (pattern[at] == u'%' || pattern[at] == u'_')))
            standard += u'!';
        standard += pattern[at];
    }
    return database.like(trimmedText(text.value), standard);
}

} // namespace casement::db
