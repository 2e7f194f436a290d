#include "tests/support/awkward.h"

#include "core/expr/compose.h"

namespace casement::test {
namespace {

const QMap<QString, QStringList> valuesByColumns{
    {"i j",
     {"", "0", "1", "-1", "2", "5", "7", "100", "9007199254740993", "-9223372036854775807",
      "9223372036854775807"}},
    {"x y",
     {"", "0", "-0.0", "1", "0.1", "0.30000000000000004", "2.5", "5", "-7.25", "1e-30", "9007199254740992",
      "1e40"}},
    {"s t", {"",      " ",    "a",     "a ", "a  ", " a", "A",      "ab",    "aB",   "a\t",
             "a \nb", "b",    "B",     "é",  "É",   "ß",  "SS",     "z",     "it's", "50%",
             "a_b",   "a\\b", "[a]*?", "!",  "%1",  "😀", "\uffee", "');--", "007"}},
    {"d e",
     {"", "1960-01-01", "1959-12-31", "1970-01-01", "2024-02-29", "2024-03-01", "0001-01-01", "9999-12-31"}},
    {"tm", {"", "00:00:00", "09:30:00", "09:30:00.000001", "23:59:59.999999"}},
    {"dt",
     {"", "1960-01-01T00:00:00", "1969-12-31T23:59:59.5", "2024-02-29T00:00:00", "2024-02-29T23:59:59.999999",
      "2024-03-01T09:30:00"}},
    {"at", {"", "1969-12-31T23:00:00Z", "2024-02-29T23:30:00.25Z", "2024-03-01T00:30:00Z"}}};

QString anyOf(QRandomGenerator& random, const QStringList& choices)
{
    return choices[random.bounded(choices.size())];
}

QString operand(QRandomGenerator& random, const QString& columns)
{
    const QString column = anyOf(random, columns.split(u' '));
    if (random.bounded(4) > 0)
        return column;
    if (columns == "s t")
        return anyOf(random,
                     {"upcase(%1)", "lowcase(%1)", "substr(%1, 2, 1)", "substr(%1, 1, 2)", "strip(%1)"})
            .arg(column);
    if (columns == "i j" || columns == "x y")
        return anyOf(random, {"%1", "(%1 + 1)", "(%1 * j)", "(%1 / y)", "(-%1)", "(%1 - x * 2)", "(%1 / 2)",
                              "abs(%1)", "(%1 * 0 + year(d))", "(%1 - %1 + month(at) + day(dt))"})
            .arg(anyOf(random, {"i", "x"}));
    return columns == "d e" ? anyOf(random, {"datepart(dt)", "datepart(at)"}) : column;
}

QString constant(QRandomGenerator& random, const QString& columns)
{
    const QString value = anyOf(random, valuesByColumns[columns]);
    if (columns == "s t")
        return expr::quoteText(value);
    if (value.isEmpty() || random.bounded(5) == 0)
        return anyOf(random, {".", "._", ".A", "0", "1.5", "23435", "2024", "34200.0000005", "1e30", "-1e30",
                              "9007199254740993"});
    return columns == "i j" || columns == "x y" ? value : expr::quoteText(value);
}

QString randomTest(QRandomGenerator& random)
{
    const QString columns = anyOf(random, valuesByColumns.keys() << "s t" << "s t" << "i j" << "x y");
    const auto value = [&] { return constant(random, columns); };
    const auto other = [&] { return random.bounded(4) == 0 ? operand(random, columns) : value(); };
    const auto relation = [&] { return anyOf(random, {" = ", " ne ", " < ", " <= ", " > ", " >= "}); };
    const QString first = operand(random, columns);
    const QString negation = anyOf(random, {" ", " ", " not "});
    // One draw a statement, so that the order of the draws is fixed.
    const QString a = other();
    const QString b = value();
    const QString c = value();
    const QString sign = relation();
    switch (random.bounded(columns == "s t" ? 13 : 9)) {
    case 0: return first;
    case 1: return first + " is" + negation + "missing";
    case 2: return first + negation + "between " + a + " and " + b;
    case 3: return first + negation + "in (" + b + ", " + c + (columns == "s t" ? ")" : ", 1:5)");
    case 4: return b + sign + first + relation() + a;
    case 9: return first + negation + "contains " + b;
    case 10:
        return first + negation + "like " +
               anyOf(random, {"'a%'", "'_'", "'%'", "''", "'a_b'", "'%\\b'", "'[a]%'", "'%*?'", "'!'", "'a '",
                              "'%#%' escape '#'", "'a#_b' escape '#'", "'__'", b});
    case 11: return first + sign.trimmed().prepend(u' ') + ": " + b;
    case 12: return first + " in: (" + b + ", " + c + u')';
    default: return first + sign + a;
    }
}

} // namespace

TablePtr awkwardTable(QRandomGenerator& random, int rows)
{
    using enum ColumnType;
    const std::vector<Column> columns{
        {"id", Int64}, {"i", Int64}, {"j", Int64}, {"x", Double}, {"y", Double},    {"s"},
        {"t"},         {"d", Date},  {"e", Date},  {"tm", Time},  {"dt", DateTime}, {"at", Instant}};
    QMap<QString, QStringList> choices;
    for (const auto& [names, values] : valuesByColumns.asKeyValueRange()) {
        for (const QString& name : names.split(u' '))
            choices[name] = values;
    }
    std::vector<std::vector<Value>> cells(rows);
    for (int64_t row = 0; row < rows; ++row) {
        for (const Column& column : columns)
            cells[row].push_back(
                column.name == "id"
                    ? row
                    : expr::typedValue(anyOf(random, choices[column.name]), column.type).ValueOrDie());
    }
    return *Table::fromRows(columns, cells);
}

QString randomWhere(QRandomGenerator& random, int depth)
{
    if (depth == 0 || random.bounded(3) == 0)
        return randomTest(random);
    const QString form =
        anyOf(random, {"(%1) and (%2)", "(%1) or (%2)", "not ((%1) and (%2))", "not ((%1) or (%2))"});
    const QString first = randomWhere(random, depth - 1);
    return form.arg(first, randomWhere(random, depth - 1));
}

void putTable(Sandbox& box, const QString& name, const TablePtr& table)
{
    Progress progress;
    VERIFY_OK(box.catalog().change({}, progress, [&](CatalogState& state) {
        return state.putTable({.caslib = personalCaslib, .name = name, .table = table}).status();
    }));
}

} // namespace casement::test
