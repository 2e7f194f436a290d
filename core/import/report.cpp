#include "core/import/report.h"

namespace casement {

QString ImportReport::account() const
{
    const QString blanks = blankRows > 0 ? u' ' + phrase("(%1 blank)", grouped(blankRows)) : QString();
    return phrase("%1 read = %2 loaded + %3 filtered out + %4 set aside%5",
                  counted(rowsRead(), "%1 row", "%1 rows"), grouped(rowsLoaded), grouped(rowsFiltered),
                  grouped(rowsSetAside), blanks);
}

void ImportReport::add(const ImportReport& more, int64_t firstRow)
{
    rowsLoaded += more.rowsLoaded;
    rowsFiltered += more.rowsFiltered;
    rowsSetAside += more.rowsSetAside;
    blankRows += more.blankRows;
    problemCount += more.problemCount;
    for (const Problem& problem : more.problems)
        problems.emplace_back(problem).row += problem.row < 0 ? 0 : firstRow;
}

QVariantMap ImportReport::notation() const
{
    QVariantMap notation = options;
    notation.removeIf([](const QVariantMap::iterator& option) {
        return !QStringList{"delimiter", "locale", "dateOrder"}.contains(option.key());
    });
    return notation;
}

Result<TablePtr> ImportReport::problemTable() const
{
    const auto ifPositive = [](int64_t number) { return number > 0 ? Value(number) : Value(); };
    std::vector<std::vector<Value>> rows;
    rows.reserve(problems.size());
    for (const Problem& problem : problems) {
        rows.push_back({textValue(problem.member), ifPositive(problem.line), ifPositive(problem.row + 1),
                        textValue(problem.reason), textValue(problem.text)});
    }
    return Table::fromRows(
        {{"Member"}, {"Line", ColumnType::Int64}, {"Row", ColumnType::Int64}, {"Reason"}, {"Text"}}, rows);
}

} // namespace casement
