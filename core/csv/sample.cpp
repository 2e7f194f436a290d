#include "core/csv/sample.h"

#include "core/table/literal.h"

#include <algorithm>
#include <map>

namespace casement::csv {
namespace {

/// Lone fields are mostly titles and notes, so they count for little. Ties go to the earlier row.
size_t commonestWidth(const std::vector<Row>& rows)
{
    const auto isTable = [](const Row& row) { return !row.isBlank() && !startsLikeComment(row); };
    const bool anyTable = std::ranges::any_of(rows, isTable);
    std::map<size_t, int> votes;
    for (const Row& row : rows) {
        if (anyTable ? isTable(row) : !row.isBlank())
            votes[row.fields.size()] += row.fields.size() == 1 ? 1 : 4;
    }
    size_t width = 1;
    int most = 0;
    for (const Row& row : rows) {
        if (const auto found = votes.find(row.fields.size()); found != votes.end() && found->second > most)
            std::tie(width, most) = *found;
    }
    return width;
}

} // namespace

Sample Sample::of(std::string_view text, const Dialect& dialect, size_t knownWidth)
{
    constexpr int wantedRows = 150;
    const RowParser parser(dialect, knownWidth);
    Sample sample;
    Row row;
    for (int counted = 0; counted < wantedRows && !text.empty(); text.remove_prefix(row.raw.size())) {
        if (parser.parse(text, true, row) != RowParser::Outcome::Done)
            break;
        counted += row.isBlank() || startsLikeComment(row) ? 0 : 1;
        sample.rows.push_back(row);
    }
    sample.width = commonestWidth(sample.rows);
    return sample;
}

CellKind kindOf(std::string_view cell)
{
    cell = trimBlanks(cell);
    if (std::ranges::none_of(cell, isDigit))
        return isMissingWord(cell) ? CellKind::Missing : CellKind::Text;
    if (parseNumber(cell, {.lenient = true}) || parseNumber(cell, {.decimalMark = ',', .lenient = true}))
        return CellKind::Number;
    if (parseTemporal(cell, {}) ||
        parseTemporal(cell, {.dateOrder = DateOrder::DayFirst, .dottedTimes = true}))
        return CellKind::Temporal;
    return CellKind::Text;
}

} // namespace casement::csv
