#include "core/query/rowkeys.h"

#include "core/base/largearray.h"
#include "core/base/parallel.h"

#include <map>

namespace casement {
namespace {

constexpr uint64_t topBit = uint64_t{1} << 63;

uint64_t ordinal(int64_t value)
{
    return static_cast<uint64_t>(value) ^ topBit;
}

uint64_t ordinal(double value)
{
    const auto bits = std::bit_cast<uint64_t>(value + 0.0);
    return bits >= topBit ? ~bits : bits | topBit;
}

template <typename Work>
Status forEachRow(size_t rows, Progress& progress, Work work)
{
    constexpr size_t stretch = 1 << 18;
    return parallelFor((rows + stretch - 1) / stretch, [&](size_t index) {
        for (size_t row = index * stretch, end = std::min(rows, row + stretch); row < end; ++row)
            work(row);
        return progress.check();
    });
}

} // namespace

RowKeys::RowKeys(size_t count) : m_keys(largeArray<uint64_t>(count)), m_count(count) {}

template <typename Change>
Status RowKeys::transform(Change change, Progress& progress)
{
    return forEachRow(m_count, progress,
                      [keys = m_keys.get(), change](size_t row) { keys[row] = change(keys[row], row); });
}

Result<RowKeys> RowKeys::of(const Table& table, const std::vector<bool>& descending, Progress& progress)
{
    RowKeys all(table.columnCount() == 0 ? table.rowCount() : 0);
    std::fill_n(all.m_keys.get(), all.m_count, 0);
    for (int column = 0; column < table.columnCount(); ++column) {
        const bool isText = holdsBytes(table.column(column).type);
        ARROW_ASSIGN_OR_RAISE(RowKeys own,
                              isText ? ofTexts(table, column, progress) : ofNumbers(table, column, progress));
        if (std::cmp_less(column, descending.size()) && descending[column])
            ARROW_RETURN_NOT_OK(own.transform(
                [greatest = own.m_greatest](uint64_t key, size_t) { return greatest - key; }, progress));
        if (column == 0)
            all = std::move(own);
        else
            ARROW_RETURN_NOT_OK(all.refineBy(std::move(own), progress));
    }
    return all;
}

Result<RowKeys> RowKeys::ofNumbers(const Table& table, int column, Progress& progress)
{
    const ColumnType type = table.column(column).type;
    const std::vector<BatchPtr>& batches = table.batches();
    std::vector<std::pair<uint64_t, uint64_t>> ranges(batches.size());
    ARROW_RETURN_NOT_OK(parallelFor(batches.size(), [&](size_t index) {
        uint64_t low = UINT64_MAX;
        uint64_t high = 0;
        forEachNumber(*batches[index]->chunks[column], type, [&](int64_t, auto value) {
            low = std::min(low, ordinal(value));
            high = std::max(high, ordinal(value));
        });
        ranges[index] = {low, high};
        return progress.check();
    }));
    uint64_t low = UINT64_MAX;
    uint64_t high = 0;
    for (const auto& range : ranges) {
        low = std::min(low, range.first);
        high = std::max(high, range.second);
    }
    low = std::min(low, high);

    const auto keysBy = [&](uint64_t greatest, auto ofValue) -> Result<RowKeys> {
        RowKeys result(table.rowCount());
        result.m_greatest = greatest;
        ARROW_RETURN_NOT_OK(parallelFor(batches.size(), [&](size_t index) {
            const arrow::ArrayData& chunk = *batches[index]->chunks[column];
            uint64_t* const keys = result.m_keys.get() + table.firstRowOf(index);
            for (int64_t row = 0, rows = chunk.GetNullCount() > 0 ? chunk.length : 0; row < rows; ++row)
                keys[row] = type == ColumnType::Double ? missingCodeAt(chunk, type, row) : 0;
            forEachNumber(chunk, type, [=](int64_t row, auto value) { keys[row] = ofValue(ordinal(value)); });
            return progress.check();
        }));
        return result;
    };
    // The lowest keys are for missing values.
    const uint64_t room = type == ColumnType::Double ? 32 : 1;
    if (high - low <= UINT64_MAX - room)
        return keysBy(high - low + room, [=](uint64_t value) { return value - low + room; });
    ARROW_ASSIGN_OR_RAISE(RowKeys presence, keysBy(1, [](uint64_t) { return 1; }));
    ARROW_ASSIGN_OR_RAISE(RowKeys values, keysBy(UINT64_MAX, std::identity()));
    ARROW_RETURN_NOT_OK(presence.refineBy(std::move(values), progress));
    return presence;
}

/// Ranks each dictionary's entries once, along with the cells of plain chunks.
Result<RowKeys> RowKeys::ofTexts(const Table& table, int column, Progress& progress)
{
    std::vector<std::string_view> texts{""};
    std::map<const arrow::ArrayData*, size_t> starts;
    for (const BatchPtr& batch : table.batches()) {
        const arrow::ArrayData& chunk = *batch->chunks[column];
        const arrow::ArrayData& listed = isCoded(chunk) ? *chunk.dictionary : chunk;
        if (chunk.GetNullCount() == chunk.length || !starts.try_emplace(&listed, texts.size()).second)
            continue;
        const TextCells cells(listed);
        for (int64_t row = 0; row < listed.length; ++row)
            texts.push_back(cells[row]);
    }
    ARROW_ASSIGN_OR_RAISE(const std::vector<uint64_t> ranks, rankTexts(texts, progress));

    RowKeys result(table.rowCount());
    result.m_greatest = std::ranges::max(ranks);
    ARROW_RETURN_NOT_OK(parallelFor(table.batches().size(), [&](size_t index) {
        const arrow::ArrayData& chunk = *table.batches()[index]->chunks[column];
        uint64_t* const keys = result.m_keys.get() + table.firstRowOf(index);
        if (chunk.GetNullCount() > 0)
            std::fill_n(keys, chunk.length, ranks.front());
        if (chunk.GetNullCount() == chunk.length)
            return Status::OK();
        const uint64_t* const own =
            ranks.data() + starts.at(isCoded(chunk) ? chunk.dictionary.get() : &chunk);
        if (isCoded(chunk))
            forEachValue<TextCode>(chunk, [=](int64_t row, TextCode code) { keys[row] = own[code]; });
        else
            std::copy_n(own, chunk.length, keys);
        return progress.check();
    }));
    return result;
}

Status RowKeys::refineBy(RowKeys minor, Progress& progress)
{
    const auto fits = [&] {
        return minor.m_greatest < UINT64_MAX && m_greatest < UINT64_MAX / (minor.m_greatest + 1);
    };
    if (!fits())
        ARROW_RETURN_NOT_OK((m_greatest > minor.m_greatest ? *this : minor).closeGaps(progress));
    if (!fits())
        ARROW_RETURN_NOT_OK((m_greatest > minor.m_greatest ? *this : minor).closeGaps(progress));
    if (!fits())
        return refuse("There are too many distinct values to sort or group by these columns together.");
    const uint64_t span = minor.m_greatest + 1;
    m_greatest = m_greatest * span + minor.m_greatest;
    return transform(
        [span, minors = minor.m_keys.get()](uint64_t key, size_t row) { return key * span + minors[row]; },
        progress);
}

Status RowKeys::closeGaps(Progress& progress)
{
    uint64_t distinct = 0;
    if (m_greatest < std::min<uint64_t>(2 * m_count + 1024, UINT32_MAX)) {
        std::vector<uint32_t> numbers(m_greatest + 1);
        for (const uint64_t key : keys())
            numbers[key] = 1;
        for (uint32_t& number : numbers)
            distinct += std::exchange(number, static_cast<uint32_t>(distinct));
        ARROW_RETURN_NOT_OK(transform([&](uint64_t key, size_t) { return numbers[key]; }, progress));
    } else {
        ARROW_ASSIGN_OR_RAISE(const auto items, sorted(progress));
        for (size_t place = 0; place < m_count; ++place) {
            distinct += place == 0 || items[place].key != items[place - 1].key ? 1 : 0;
            m_keys[items[place].index] = distinct - 1;
        }
    }
    m_greatest = std::max<uint64_t>(distinct, 1) - 1;
    return progress.check();
}

Result<std::unique_ptr<KeyedIndex[]>> RowKeys::sorted(Progress& progress) const
{
    auto items = largeArray<KeyedIndex>(m_count);
    ARROW_RETURN_NOT_OK(forEachRow(m_count, progress, [&](size_t row) { items[row] = {row, m_keys[row]}; }));
    if (!std::ranges::is_sorted(keys()))
        ARROW_RETURN_NOT_OK(sortKeyed({items.get(), m_count}, progress));
    return items;
}

} // namespace casement
