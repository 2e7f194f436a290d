#include "core/import/totals.h"

#include "core/base/limits.h"

#include <QRegularExpression>

namespace casement {

std::optional<QString> afterTotalLabel(std::string_view text)
{
    static const QRegularExpression total(
        R"(^((grand |sub-?)?total[se]?|sum(me|a|ma)?|gesamt(summe)?|totaal|合計|合计|итого)\b:?(?<rest>.*))",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch match = total.match(toQString(text.substr(0, 40)));
    return match.hasMatch() ? std::optional(match.captured("rest")) : std::nullopt;
}

void noteTotalRow(const Import& import)
{
    const Table& table = *import.table;
    const int64_t last = table.rowCount() - 1;
    const auto isLabel = [&](int64_t row, int column) {
        return afterTotalLabel(table.bytes(row, column)) == QString();
    };
    for (int column = 0; last > 0 && column < table.columnCount(); ++column) {
        if (table.column(column).type != ColumnType::Varchar || !isLabel(last, column) ||
            isLabel(last - 1, column))
            continue;
        ImportReport& report = *import.report;
        const auto member =
            std::ranges::find(report.members.rbegin(), report.members.rend(), true, &MemberReport::chosen);
        ++report.problemCount;
        if (report.problems.size() < limits::listedProblems)
            report.problems.push_back({member->name, 0, last,
                                       phrase("The last row looks like a total, which sums would count "
                                              "twice. Delete it, or set maxRows."),
                                       toQString(table.bytes(last, column))});
        return;
    }
}

} // namespace casement
