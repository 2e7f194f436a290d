#include "core/query/search.h"

#include "core/base/parallel.h"
#include "core/table/format.h"

#include <QLatin1StringMatcher>

namespace casement {
namespace {

class Matcher {
public:
    explicit Matcher(const QString& text)
        : m_text(text), m_bytes(text.toUtf8()), m_ascii(QLatin1StringView(m_bytes), Qt::CaseInsensitive)
    {
    }

    bool matches(std::string_view cell) const
    {
        const bool isAscii = m_bytes.size() == m_text.size();
        return isAscii ? m_ascii.indexIn(QLatin1StringView(QByteArrayView(cell))) >= 0
                       : toQString(cell).contains(m_text, Qt::CaseInsensitive);
    }

    /// Spares spelling out numbers for a search that none could match.
    bool couldMatch(const Column& column) const
    {
        return holdsBytes(column.type) || !column.format.isEmpty() ||
               std::string_view(m_bytes).find_first_not_of("0123456789.:+- eEzZinf") ==
                   std::string_view::npos;
    }

    void forEachMatch(const arrow::ArrayData& chunk, const Column& column,
                      const std::function<void(int64_t)>& found) const
    {
        if (holdsBytes(column.type)) {
            // By code: 0 for not tried yet, 1 for no and 2 for yes.
            std::vector<uint8_t> known(isCoded(chunk) ? chunk.dictionary->length : 0);
            const TextCells cells(chunk);
            const auto tryCode = [&](int64_t row, TextCode code) {
                known[code] = known[code] > 0 ? known[code] : matches(cells[row]) ? 2 : 1;
                if (known[code] == 2)
                    found(row);
            };
            if (isCoded(chunk))
                return forEachValue<TextCode>(chunk, tryCode);
            for (int64_t row = 0; row < chunk.length; ++row) {
                if (matches(cells[row]))
                    found(row);
            }
            return;
        }
        const Format format = Format::of(column);
        forEachNumber(chunk, column.type, [&](int64_t row, auto value) {
            if (matches(spell(value, column.type)) ||
                (!column.format.isEmpty() && formatValue(value, column.type, format, Rounding::Never)
                                                 .contains(m_text, Qt::CaseInsensitive)))
                found(row);
        });
    }

private:
    QString m_text;
    QByteArray m_bytes;
    QLatin1StringMatcher m_ascii;
};

/// The first match after `bound` in a stretch of rows or, going backwards, the last before it.
Result<std::optional<Cell>> searchStretch(const View& view, int64_t first, int64_t rows,
                                          const Matcher& matcher, Cell bound, bool forwards)
{
    Progress unwatched;
    ARROW_ASSIGN_OR_RAISE(const TablePtr table, view.slice(first, rows).toTable(unwatched));
    const auto before = [&](Cell a, Cell b) { return forwards ? a < b : a > b; };
    std::vector<std::optional<Cell>> nearest(table->batches().size());
    ARROW_RETURN_NOT_OK(parallelFor(nearest.size(), [&](size_t index) {
        for (int column = 0; column < table->columnCount(); ++column) {
            if (!matcher.couldMatch(table->column(column)))
                continue;
            matcher.forEachMatch(
                *table->batches()[index]->chunks[column], table->column(column), [&](int64_t row) {
                    const Cell cell{first + table->firstRowOf(index) + row, column};
                    if (before(bound, cell) && (!nearest[index] || before(cell, *nearest[index])))
                        nearest[index] = cell;
                });
        }
        return Status::OK();
    }));
    std::erase(nearest, std::nullopt);
    return nearest.empty() ? std::nullopt : forwards ? nearest.front() : nearest.back();
}

} // namespace

Result<std::optional<Cell>> findCell(const View& view, const QString& text, Cell start, Direction direction,
                                     Progress& progress)
{
    const Matcher matcher(text);
    const bool forwards = direction == Direction::Forwards;
    const int64_t rows = view.rowCount();
    const int64_t stretch = std::max(256, 2'000'000 / std::max(1, view.table()->columnCount()));
    const int64_t stretches = (rows + stretch - 1) / stretch;
    progress.restart(stretches);
    // The stretch that holds the start comes first for what follows it, and last for the rest.
    for (int64_t step = 0; step <= stretches && rows > 0; ++step) {
        ARROW_RETURN_NOT_OK(progress.step());
        const int64_t index = (start.row / stretch + stretches + (forwards ? step : -step)) % stretches;
        const Cell bound = step == 0 ? start : Cell{forwards ? -1 : rows, 0};
        ARROW_ASSIGN_OR_RAISE(const std::optional<Cell> found,
                              searchStretch(view, index * stretch, stretch, matcher, bound, forwards));
        if (found)
            return found;
    }
    return std::optional<Cell>();
}

} // namespace casement
