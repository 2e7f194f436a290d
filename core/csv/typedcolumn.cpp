#include "core/csv/typedcolumn.h"

#include "core/csv/missingrows.h"
#include "core/csv/quickparse.h"
#include "core/csv/shortcells.h"

namespace casement::csv {
namespace {

/// One try at a column under one notation. It starts again whenever a cell widens the type.
class Attempt {
public:
    Attempt(const Cells& cells, const Notation& notation, std::optional<ColumnType> chosenType,
            const std::function<void(size_t)>& onMisfit)
        : m_cells(cells), m_notation(notation), m_chosenType(chosenType), m_onMisfit(onMisfit),
          m_missing(cells.count)
    {
        m_finding.type = chosenType;
    }

    /// Leaves the values in the arena's reserved room.
    Status run(Arena& arena)
    {
        ARROW_ASSIGN_OR_RAISE(int64_t* const room, arena.reserve<int64_t>(m_cells.count + stretchRows));
        do {
            m_missing = MissingRows(m_cells.count);
            m_doubtful = 0;
        } while (!m_finding.isText() && !fillAsFound(room));
        m_finding.firm = m_missing.count() + m_doubtful < m_cells.count;
        return Status::OK();
    }

    /// Keeps those values. Null if they are text or all missing.
    Result<Chunk> keep(Arena& arena) const
    {
        if (!m_finding.type || m_finding.isText())
            return nullptr;
        const size_t bytes = m_cells.count * valueBytes(*m_finding.type);
        return m_missing.finish(arrowType(*m_finding.type), {arena.keep(bytes)}, arena);
    }

    const Finding& finding() const { return m_finding; }
    bool dependsOnNotation() const { return m_dependsOnNotation; }
    bool anyText() const { return m_anyWord || m_missing.count() < m_cells.count; }

private:
    bool fillAsFound(int64_t* room)
    {
        const char mark = m_notation.decimalMark;
        const auto quickDay = [this, dayFirst = m_notation.dateOrder == DateOrder::DayFirst,
                               local = m_notation.dateOrder != DateOrder::YearFirst](std::string_view cell,
                                                                                     int32_t& days) {
            return quick::isoDay(cell.data(), days) ||
                   (local && quick::localDay(cell.data(), dayFirst, days, m_dependsOnNotation));
        };
        const auto quickDateTime = [&](std::string_view cell, int64_t& micros) {
            int32_t days = 0;
            return cell.size() >= 19 && quickDay(cell, days) && quick::dateTime(cell, days, micros);
        };
        switch (m_finding.type.value_or(ColumnType::Varchar)) {
        case ColumnType::Int64:
            return fill(room,
                        [](std::string_view cell, int64_t& value) { return quick::integer(cell, value); });
        case ColumnType::Double:
            return fill(reinterpret_cast<double*>(room), [mark](std::string_view cell, double& value) {
                return quick::real(cell, mark, value);
            });
        case ColumnType::Date:
            return fill(reinterpret_cast<int32_t*>(room), [&](std::string_view cell, int32_t& days) {
                return cell.size() == 10 && quickDay(cell, days);
            });
        case ColumnType::Time:
            return fill(room,
                        [](std::string_view cell, int64_t& micros) { return quick::time(cell, micros); });
        case ColumnType::DateTime: return fill(room, quickDateTime);
        case ColumnType::Instant:
            return fill(room, [&](std::string_view cell, int64_t& micros) {
                return cell.ends_with('Z') && quickDateTime(cell.substr(0, cell.size() - 1), micros);
            });
        default: return fill(room, [](std::string_view, int64_t&) { return false; });
        }
    }

    /// Does what can be done for a stretch of cells at once.
    template <typename T>
    Stretch beginStretch(size_t first, T* values) const
    {
        // The first cell tells whether it is worth a try.
        const bool areShort = m_cells.missingValues.empty() && m_cells.raw(first).size() <= 9;
        if constexpr (std::is_same_v<T, double>) {
            if (areShort)
                return readShortReals(m_cells, first, m_notation.decimalMark, values);
        } else if constexpr (std::is_same_v<T, int64_t>) {
            if (areShort && m_finding.type == ColumnType::Int64)
                return readShortIntegers(m_cells, first, values);
        }
        if (m_missing.count() == 0)
            return allPending(m_cells, first);
        // Where cells are empty at random, finding them first spares a mispredicted branch for each.
        std::fill_n(values, stretchRows, 0);
        return findEmptyCells(m_cells, first);
    }

    /// The hot loop. Returns false if the type changed.
    template <typename T, typename Quick>
    [[gnu::flatten, gnu::noinline]] bool fill(T* values, Quick quick)
    {
        const Cells cells = m_cells;
        for (size_t first = 0; first < cells.count; first += stretchRows) {
            const Stretch stretch = beginStretch(first, values + first);
            m_missing.add(first, stretch.empty);
            for (uint64_t pending = stretch.pending; pending != 0; pending &= pending - 1) {
                const size_t row = first + std::countr_zero(pending);
                const std::string_view cell = cells[row];
                if (quick(cell, values[row])) [[likely]]
                    continue;
                Literal literal;
                if (cell.empty())
                    m_missing.add(row);
                else if (!readSlowly(cell, row, literal))
                    return false;
                values[row] = std::is_floating_point_v<T> ? static_cast<T>(literal.real)
                                                          : static_cast<T>(literal.integer);
            }
        }
        return true;
    }

    [[gnu::noinline]] bool readSlowly(std::string_view cell, size_t row, Literal& literal)
    {
        const auto parsed =
            m_chosenType ? parseAs(*m_chosenType, cell, m_notation) : parseLiteral(cell, m_notation);
        if (!parsed)
            return takeUnparsed(cell, row);
        literal = *parsed;
        m_dependsOnNotation |= literal.dependsOnNotation;
        if (m_chosenType) {
            m_finding.currency = std::max(m_finding.currency, literal.currency);
            return true;
        }
        m_doubtful += literal.doubtful ? 1 : 0;
        const std::optional<ColumnType> type = m_finding.type;
        m_finding.merge(Finding::of(literal));
        if (literal.type == ColumnType::Int64)
            literal.real = static_cast<double>(literal.integer);
        else if (literal.type == ColumnType::Date && type == ColumnType::DateTime)
            literal.integer *= microsPerDay;
        return m_finding.type == type;
    }

    bool takeUnparsed(std::string_view cell, size_t row)
    {
        m_anyWord = true;
        if (!isMissingWord(m_chosenType ? trimBlanks(cell) : cell)) {
            if (!m_chosenType) {
                m_finding.type = ColumnType::Varchar;
                return false;
            }
            ++m_finding.misfits;
            if (m_onMisfit)
                m_onMisfit(row);
        }
        m_missing.add(row);
        return true;
    }

    const Cells& m_cells;
    const Notation& m_notation;
    std::optional<ColumnType> m_chosenType;
    const std::function<void(size_t)>& m_onMisfit;
    Finding m_finding;
    MissingRows m_missing;
    size_t m_doubtful = 0;
    bool m_dependsOnNotation = false;
    bool m_anyWord = false;
};

} // namespace

Result<Piece> readTyped(const Cells& cells, const TypingRules& rules, Convention preferred, Arena& arena,
                        const std::function<void(size_t)>& onMisfit)
{
    Attempt first(cells, rules.notations[preferred], rules.chosenType, onMisfit);
    ARROW_RETURN_NOT_OK(first.run(arena));
    const Finding& found = first.finding();
    Piece piece{.convention = preferred, .evidence = {.under = {found, found}, .anyText = first.anyText()}};
    ARROW_ASSIGN_OR_RAISE(piece.chunk, first.keep(arena));

    // The quick paths do not say which cells held a decimal mark, so every double gets a second look. It
    // ends at the first cell that rules the other convention out, which is nearly always an early one.
    const bool mayDiffer = found.type == ColumnType::Double || first.dependsOnNotation() || found.misfits > 0;
    if (!found.type || (!found.isText() && !(mayDiffer && rules.isOpen(*found.type))))
        return piece;
    const std::function<void(size_t)> ignore;
    Attempt rival(cells, rules.notations[other(preferred)], rules.chosenType, ignore);
    ARROW_RETURN_NOT_OK(rival.run(arena));
    piece.evidence.under[other(preferred)] = rival.finding();
    piece.evidence.conventionMatters =
        first.dependsOnNotation() || rival.dependsOnNotation() || found.misfits + rival.finding().misfits > 0;
    if (found.isText()) {
        piece.convention = other(preferred);
        ARROW_ASSIGN_OR_RAISE(piece.chunk, rival.keep(arena));
    }
    return piece;
}

} // namespace casement::csv
